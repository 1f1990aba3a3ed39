package waypost.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A brand's jobs, run through the API as a client would. */
public record Uploads(ApiClient brand, ApiClient anonymous) {
    public static final String TEMPLATE = "https://shop.example/sale?c={customer_id}";

    public static String customers(int rows) {
        return IntStream.range(0, rows)
                .mapToObj(i -> "C%d,0987%07d\n".formatted(i, i))
                .collect(Collectors.joining("", "Customer ID,phone\n", ""));
    }

    /** Gives the campaign's path. */
    public String campaign() {
        return "/v1/campaigns/"
                + brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", TEMPLATE))
                        .expect(201)
                        .text("id");
    }

    /** Gives the campaign's id. */
    public String campaignWith(Map<String, ?> settings) {
        Map<String, Object> request = new HashMap<>(Map.of("name", "Sale", "destination", TEMPLATE));
        request.putAll(settings);
        return brand.post("/v1/campaigns", request).expect(201).text("id");
    }

    /** Variants {@code a} and {@code b}, each with a page of its name. */
    public static List<Map<String, Object>> split(int weightOfA, int weightOfB) {
        return List.of(
                Map.of("name", "a", "weight", weightOfA, "destination", "https://shop.example/a?c={customer_id}"),
                Map.of("name", "b", "weight", weightOfB, "destination", "https://shop.example/b?c={customer_id}"));
    }

    /** Creates a job, uploads its file and starts it. Gives the job's path. */
    public String start(String route, Object request, Object file) {
        Answer job = brand.post(route, request).expect(201);
        anonymous.put(job.text("uploadUrl"), file).expect(200);
        String path = "/v1/jobs/" + job.text("id");
        brand.post(path + "/start").expect(200);
        return path;
    }

    public Answer run(String route, Object request, Object file) {
        return awaitEnd(start(route, request, file));
    }

    public Answer awaitEnd(String path) {
        return Await.until(
                () -> brand.get(path).expect(200), job -> !job.text("state").equals("running"));
    }

    public String export(Object request) {
        return result(awaitEnd(
                "/v1/exports/" + brand.post("/v1/exports", request).expect(201).text("id")));
    }

    public String result(Answer job) {
        assertThat(job.field("resultUrl").isTextual()).as(job::toString).isTrue();
        return anonymous.get(job.text("resultUrl")).expect(200).body();
    }

    public static List<String> column(String csv, String name) {
        return CsvReader.builder().ofNamedCsvRecord(csv).stream()
                .map(row -> row.getField(name))
                .toList();
    }
}
