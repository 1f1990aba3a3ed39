package waypost.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.cli.client.Api;
import waypost.cli.client.Fields;

/** The made-up brand, set up through the API as any brand is. Every host is under {@code .example}, and leads nowhere. */
final class TeaShop {
    static final String MAIN_CAMPAIGN = "First flush";

    private static final String SITE = "https://monsoon-tea.example";
    private static final List<String> SEGMENTS = List.of("regular", "regular", "lapsed", "new");
    private static final Map<String, Double> KEENNESS = Map.of("regular", 1.25, "lapsed", 0.5, "free-cup", 1.3);
    private static final List<String> NO_REFERRER = List.of("");
    private static final String SCAN = "?_qr";

    private final Api operator;
    private final Api api;
    private final Runnable finishJobs;
    private final Path scratch;
    private final DemoVisitors crowd;
    private String mainCampaignId = "";

    TeaShop(Api operator, Runnable finishJobs, Path scratch, DemoVisitors crowd) {
        this.operator = operator;
        this.finishJobs = finishJobs;
        this.scratch = scratch;
        this.crowd = crowd;
        this.api = newBrand("Monsoon Tea", "monsoon-tea.example", "*.monsoon-tea.example", "example.com");
    }

    String apiKey() {
        return api.key();
    }

    /** Makes the links and campaigns, and gives the taps that they get before the reminder, in order. */
    List<DemoVisitors.Tap> open() throws IOException {
        crowd.visits(
                link(
                        "tea-week",
                        "Tea week: 20% off",
                        "/sale",
                        "social sale",
                        new Fields().with("split", List.of(variant("photo", 60), variant("video", 40)))),
                1700,
                List.of(
                        "https://l.instagram.com/",
                        "https://l.instagram.com/",
                        "https://m.facebook.com/",
                        "https://t.co/",
                        ""),
                "?utm_source=social&utm_medium=post&utm_campaign=tea-week",
                "?utm_source=social&utm_medium=post&utm_campaign=tea-week",
                "?utm_source=social&utm_medium=ad&utm_campaign=tea-week&utm_content=kettle",
                "?utm_source=partner&utm_medium=post&utm_campaign=tea-week",
                "");
        crowd.visits(
                link(
                        "get-the-app",
                        "Get the app",
                        "/app",
                        "print",
                        new Fields().with("rules", List.of(appStore("ios"), appStore("android")))),
                650,
                NO_REFERRER,
                SCAN,
                SCAN,
                "");
        crowd.visits(
                link("brewing-guide", "How to brew masala chai", "/guides/masala-chai", "social", new Fields()),
                480,
                List.of(
                        "https://www.youtube.com/",
                        "https://www.youtube.com/",
                        "https://www.google.com/",
                        "https://www.reddit.com/",
                        ""));
        crowd.visits(
                link(
                        "table-menu",
                        "Table card: menu",
                        "/menu",
                        "print",
                        new Fields().with("utm", Map.of("source", "qr", "medium", "table"))),
                340,
                NO_REFERRER,
                SCAN);
        crowd.visits(
                link("we-are-hiring", "Careers", "/careers", "social", new Fields()),
                110,
                List.of("https://www.linkedin.com/", ""));
        crowd.visits(
                link("tasting-night", "Tasting night", "/events/tasting", "events print", new Fields()),
                70,
                NO_REFERRER,
                SCAN,
                "");
        link("trade-prices", "Wholesale price list", "/wholesale", "trade", new Fields().with("password", "oolong"));
        Fields test = new Fields().with("split", List.of(offer("free-cup"), offer("discount")));
        mainCampaignId = campaign(MAIN_CAMPAIGN, "/first-flush", test, 3000, 0.36, crowd.evening(4));
        campaign("Refill offer", "/refill", new Fields(), 1000, 0.3, crowd.hoursAgo(3));
        return crowd.tapsBefore(reminderTime());
    }

    /** Leaves some history, and some work for the operator. */
    void tidyUp() {
        api.patch("/v1/links/table-menu")
                .body(new Fields().with("destination", SITE + "/menu/winter"))
                .send();
        api.post("/v1/links/tasting-night/deactivate").send();
        api.post("/v1/keys")
                .body(new Fields().with("name", "SMS gateway").with("role", "editor"))
                .send();

        Fields bait = new Fields().with("destination", "https://prize-draw.example/claim");
        String reported = newBrand("Prize Draw", "*")
                .post("/v1/links")
                .body(bait)
                .send()
                .path("shortUrl")
                .asText();
        operator.post("/v1/reports")
                .body(new Fields()
                        .with("shortUrl", reported)
                        .with("category", "phishing")
                        .with("details", "It asks for a card number to release a prize."))
                .send();
        operator.post("/v1/admin/blocks")
                .body(new Fields()
                        .with("scope", "host")
                        .with("target", "bank-login.example")
                        .with("reason", "Imitates a bank's sign-in page"))
                .send();
    }

    private Api newBrand(String name, String... hosts) {
        Fields brand = new Fields()
                .with("name", name)
                .with("destinationHosts", List.of(hosts))
                .with("timeZone", DemoVisitors.ZONE);
        return new Api(
                operator.base(),
                operator.post("/v1/admin/brands")
                        .body(brand)
                        .send()
                        .path("apiKey")
                        .asText(),
                operator.retries());
    }

    private String link(String alias, String title, String path, String tags, Fields more) {
        more.with("alias", alias)
                .with("title", title)
                .with("destination", SITE + path)
                .with("tags", List.of(tags.split(" ")))
                .with("folder", tags.contains("print") ? "In the shop" : "Online");
        return api.post("/v1/links").body(more).send().path("shortUrl").asText();
    }

    private static Fields variant(String name, int weight) {
        return new Fields().with("name", name).with("weight", weight).with("destination", SITE + "/sale/" + name);
    }

    private static Fields offer(String name) {
        return new Fields()
                .with("name", name)
                .with("weight", 50)
                .with("destination", SITE + "/first-flush/" + name + "?c={customer_id}");
    }

    private static Fields appStore(String os) {
        return new Fields().with("os", List.of(os)).with("destination", SITE + "/app/" + os);
    }

    /** Two days after the main campaign, when those who have not tapped get another link. */
    Instant reminderTime() {
        return crowd.evening(2);
    }

    /** Gives the taps that are to come from then on, in order. */
    List<DemoVisitors.Tap> remind() throws IOException {
        Fields reminder =
                new Fields().with("name", MAIN_CAMPAIGN + ": last call").with("sendAt", reminderTime());
        JsonNode made = api.post("/v1/campaigns/{}/reminders", mainCampaignId)
                .body(reminder)
                .send();
        send(made.at("/job/id").asText(), 0.14, reminderTime());
        return crowd.tapsFrom(reminderTime());
    }

    private String campaign(String name, String path, Fields more, int customers, double shareWhoTap, Instant sendAt)
            throws IOException {
        more.with("name", name)
                .with("destination", SITE + path + "?c={customer_id}")
                .with("utm", Map.of("source", "sms", "medium", "text", "campaign", path.substring(1)))
                .with("keyColumn", "Customer ID")
                .with("segments", List.of("Segment"))
                .with("sendAt", sendAt);
        String id = api.post("/v1/campaigns").body(more).send().path("id").asText();
        JsonNode job = api.post("/v1/campaigns/{}/jobs", id)
                .body(new Fields()
                        .with("message", "Monsoon Tea: " + name + ". {link}")
                        .with("fileName", "customers.csv"))
                .send();
        String jobId = job.path("id").asText();

        Path file = scratch.resolve("customers.csv");
        Files.write(
                file,
                Stream.concat(
                                Stream.of("Customer ID,Segment"),
                                IntStream.range(0, customers).mapToObj(TeaShop::customer))
                        .toList());
        api.files().upload(file, job.path("uploadUrl").asText(), (_, _) -> {});
        api.post("/v1/jobs/{}/start", jobId).send();
        send(jobId, shareWhoTap, sendAt);
        return id;
    }

    /** Hands out a job's links. How many tap depends on their segment and their variant. */
    private void send(String jobId, double shareWhoTap, Instant sendAt) throws IOException {
        finishJobs.run();
        Path file = scratch.resolve("links.csv");
        api.files()
                .download(api.get("/v1/jobs/{}", jobId).send().path("resultUrl").asText(), file, (_, _) -> {});
        for (String line : Files.readAllLines(file).stream().skip(1).toList()) {
            List<String> cells = List.of(line.split(",", -1));
            if (!cells.get(2).isEmpty()) {
                double keenness = cells.stream()
                        .mapToDouble(cell -> KEENNESS.getOrDefault(cell, 1.0))
                        .reduce(1, (a, b) -> a * b);
                crowd.receives(cells.get(2), shareWhoTap * keenness, sendAt);
            }
        }
    }

    /** A few ids are mangled as a spreadsheet would mangle them, so that there are row errors to look at. */
    private static String customer(int row) {
        return (row % 1100 == 1099 ? "9.19877E+11" : "C-" + (1000 + row)) + "," + SEGMENTS.get(row % SEGMENTS.size());
    }
}
