package waypost.kit.child;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Writer;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A campaign's job on a {@link ServeProcess}, with its files on the disk so that they can be of any size. */
public record ChildJob(String campaignId, String id) {
    public static final String DESTINATION = "https://shop.example/sale?c=";

    private static final Duration PATIENCE = Duration.ofMinutes(30);

    /** Row N has the customer {@code CN}, counting from 0. */
    public static Path customers(Path file, int rows) throws IOException {
        String[] cities = {"Mumbai", "New Delhi", "Bengaluru", "Pune", "Kochi"};
        Random random = new Random(rows);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("Customer ID,Name,Phone,City\n");
            for (int i = 0; i < rows; i++) {
                out.write("C" + i + ",Customer " + Integer.toString(random.nextInt(1 << 30), 36) + ",+91"
                        + random.nextLong(6_000_000_000L, 10_000_000_000L) + "," + cities[random.nextInt(cities.length)]
                        + "\n");
            }
        }
        return file;
    }

    /** Makes a campaign, uploads the file and starts its job. */
    public static ChildJob start(ServeProcess server, Path file) throws IOException {
        return start(server, file, Map.of(), Map.of());
    }

    /** With further fields for the campaign, and options for the job. */
    public static ChildJob start(ServeProcess server, Path file, Map<String, ?> settings, Map<String, ?> options)
            throws IOException {
        Map<String, Object> campaign = new HashMap<>(settings);
        campaign.putAll(Map.of("name", "Sale", "destination", DESTINATION + "{customer_id}"));
        String campaignId =
                server.call("POST", "/v1/campaigns", campaign).path("id").asText();
        JsonNode created = server.call("POST", "/v1/campaigns/" + campaignId + "/jobs", options);
        check(server.send(
                server.request(created.path("uploadUrl").asText()).PUT(HttpRequest.BodyPublishers.ofFile(file)),
                HttpResponse.BodyHandlers.discarding()));
        ChildJob job = new ChildJob(campaignId, created.path("id").asText());
        server.call("POST", "/v1/jobs/" + job.id() + "/start", null);
        return job;
    }

    public ChildJob export(ServeProcess server, String type) {
        return new ChildJob(
                campaignId,
                server.call("POST", "/v1/exports", Map.of("type", type, "campaignId", campaignId))
                        .path("id")
                        .asText());
    }

    /** Waits until the job's view passes, or the job has ended, and gives that view. */
    public JsonNode await(ServeProcess server, Predicate<JsonNode> passes) {
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE.toNanos(); ) {
            JsonNode view = server.call("GET", "/v1/jobs/" + id, null);
            if (passes.test(view) || !view.path("state").asText().equals("running")) {
                return view;
            }
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
        throw new IllegalStateException(id + " is still running after " + PATIENCE);
    }

    /** Waits for the job, which must succeed, and saves its result. */
    public Path download(ServeProcess server, Path to) {
        JsonNode view = await(server, _ -> false);
        if (!view.path("state").asText().equals("done")) {
            throw new IllegalStateException(view + "\n" + server.output());
        }
        return check(
                server.send(server.request(view.path("resultUrl").asText()), HttpResponse.BodyHandlers.ofFile(to)));
    }

    /** The short links in a result of {@link #customers}, in order. Close the stream. */
    @SuppressWarnings("StreamResourceLeak") // The caller closes it.
    public static Stream<String> shortUrls(Path result) throws IOException {
        return Files.lines(result).skip(1).map(line -> line.split(",", -1)[4]);
    }

    private static <T> T check(HttpResponse<T> transfer) {
        if (transfer.statusCode() != 200) {
            throw new IllegalStateException("a transfer gave " + transfer.statusCode());
        }
        return transfer.body();
    }
}
