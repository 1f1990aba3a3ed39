package waypost.system.support.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.core.campaign.Shares;
import waypost.core.storage.ClickStream;
import waypost.housekeeping.close.BotRules;
import waypost.kit.traffic.Client;
import waypost.kit.traffic.LoggedTap;
import waypost.rollup.Rollup;
import waypost.rollup.RollupWiring;

/**
 * A keyed campaign with a test, segments and two reminders, through the real API, jobs, rollup and close. The model is a
 * list of people, each with their clicks in each send.
 */
public final class RateSimulation {
    private static final int SENDS = 3;
    private static final int ENOUGH_FOR_A_WINNER = 20_000;
    private static final List<String> CITIES = List.of("Pune", "पुणे", "O'Fallon", "São Paulo", "");
    private static final Shares SPLIT =
            new Shares(List.of(new Shares.Share("A", 1), new Shares.Share("b", 3), new Shares.Share("c", 2)));

    private static final class Person {
        final String id;
        final String city;
        final String tier;
        final String[] codes = new String[SENDS];
        final int[] clicks = new int[SENDS];
        String variant = "none";

        Person(String id, String city, String tier) {
            this.id = id;
            this.city = city;
            this.tier = tier;
        }

        boolean tappedBefore(int send) {
            return IntStream.range(0, send).anyMatch(earlier -> clicks[earlier] > 0);
        }
    }

    private final WarehouseBackend backend;
    private final Random random;
    private final SimulatedPlatform platform;
    private final List<Person> people;
    private final Map<String, Person> byId;
    private final List<String> sends = new ArrayList<>();
    private SimulatedPlatform.User brand;
    private int serial;

    public RateSimulation(WarehouseBackend backend, long seed, int recipients) {
        this.backend = backend;
        this.random = new Random(seed);
        this.platform = new SimulatedPlatform(backend);
        this.people = IntStream.range(0, recipients)
                .mapToObj(i -> new Person("C" + i, CITIES.get(random.nextInt(CITIES.size())), "t" + random.nextInt(3)))
                .toList();
        this.byId = people.stream().collect(Collectors.toMap(person -> person.id, person -> person));
    }

    /** It takes the three days that end yesterday, since Athena finds open days by the real date. */
    public void runAndCheck() throws IOException {
        Instant start = LocalDate.now(ZoneOffset.UTC).minusDays(3).atTime(9, 0).toInstant(ZoneOffset.UTC);
        backend.clock.set(start);
        brand = platform.newBrand();
        makeFirstSend();

        tap(0, 0.1);
        scan();
        backend.clock.advance(Duration.ofDays(1));
        tap(0, 0.04);
        backend.clock.set(start.plus(Duration.ofHours(42)));
        Housekeeper housekeeper = new Housekeeper(backend, BotRules.CURRENT);
        housekeeper.closeDays();
        assertThat(backend.sql("SELECT DISTINCT is_final FROM clicks")).hasSize(2);

        for (int send = 1; send < SENDS; send++) {
            remind(send);
            for (int tapped = send; tapped >= 0; tapped--) {
                tap(tapped, tapped == send ? 0.05 : 0.01);
            }
        }
        checkReports();
        housekeeper.run("snapshot-links");
        checkLinksView();
    }

    /** One file comes before the split, one that overlaps it under the split, and one that overlaps both after its removal. */
    private void makeFirstSend() throws IOException {
        Map<String, ?> campaign = Map.of(
                "name", "Sale",
                "destination", "https://shop.example/?c={customer_id}",
                "keyColumn", "customer_id",
                "segments", List.of("City", "tier"));
        sends.add(brand.send("POST", "/v1/campaigns", campaign).path("id").asText());
        int size = people.size();
        upload(people.subList(0, size * 4 / 10));
        List<Map<String, ?>> split = SPLIT.variants().stream()
                .<Map<String, ?>>map(share -> Map.of(
                        "name", share.name(),
                        "weight", share.weight(),
                        "destination", "https://shop.example/" + share.name()))
                .toList();
        brand.send("PATCH", path(0), Map.of("split", split));
        people.subList(0, size * 4 / 10)
                .forEach(person ->
                        person.variant = SPLIT.pickByCode(person.codes[0]).orElseThrow());
        List<Person> second = people.subList(size * 35 / 100, size * 98 / 100);
        List<String> variants = column(upload(second), "variant");
        IntStream.range(0, second.size()).forEach(row -> second.get(row).variant = variants.get(row));
        brand.send("PATCH", path(0), Map.of("split", List.of()));
        upload(Stream.concat(people.stream().limit(10), people.stream().skip(size * 97L / 100))
                .toList());
    }

    private String upload(List<Person> rows) throws IOException {
        String file = rows.stream()
                .map(person -> String.join(",", person.id, person.city, person.tier))
                .collect(Collectors.joining("\n", "customer_id,City,tier\n", "\n"));
        return takeLinks(platform.upload(brand, path(0), file), 0);
    }

    private void remind(int send) throws IOException {
        backend.clock.advance(Duration.ofMinutes(10));
        JsonNode reminder = brand.send("POST", path(send - 1) + "/reminders");
        sends.add(reminder.at("/campaign/id").asText());
        List<String> picked =
                column(takeLinks(platform.resultOf(reminder.at("/job/id").asText()), send), "customer_id");
        List<String> untapped = people.stream()
                .filter(person -> !person.tappedBefore(send))
                .map(person -> person.id)
                .toList();
        assertThat(picked.stream().sorted().toList())
                .as("the people of reminder %d", send)
                .isEqualTo(untapped.stream().sorted().toList());
    }

    private String takeLinks(String result, int send) {
        platform.runQueued();
        backend.clock.advance(Duration.ofMinutes(1));
        List<String> ids = column(result, "customer_id");
        List<String> codes = SimulatedPlatform.codesIn(result);
        for (int row = 0; row < ids.size(); row++) {
            byId.get(ids.get(row)).codes[send] = codes.get(row);
        }
        return result;
    }

    /** An hour of taps. Some people tap again, and previews open links too. Variant b does half as well again. */
    private void tap(int send, double rate) {
        List<LoggedTap> taps = new ArrayList<>();
        Instant start = backend.clock.instant();
        for (Person person : people) {
            if (person.codes[send] == null) {
                continue;
            }
            double chance = person.variant.equals("b") ? 1.5 * rate : rate;
            for (; random.nextDouble() < chance; chance = 0.2) {
                person.clicks[send]++;
                taps.add(tapOf(person, send, start.plusSeconds(random.nextInt(3600)), Client.phone(++serial)));
            }
            if (random.nextDouble() < rate / 3) {
                Client preview = Client.phone(++serial).using(Client.LINK_PREVIEW);
                taps.add(tapOf(person, send, start.plusSeconds(random.nextInt(3600)), preview));
            }
        }
        backend.clock.advance(Duration.ofHours(1));
        deliver(taps);
    }

    /** A scanner that counts as people until the close sees its timing. */
    private void scan() {
        Client scanner = Client.phone(0).at("192.0.2.1").using(Bursts.WINDOWS.formatted(130));
        Instant start = backend.clock.instant();
        backend.clock.advance(Duration.ofMinutes(1));
        deliver(IntStream.range(0, 40)
                .mapToObj(i -> tapOf(people.get(i), 0, start.plusMillis(100L * i), scanner))
                .toList());
    }

    private static LoggedTap tapOf(Person person, int send, Instant at, Client client) {
        return LoggedTap.of(at, "/" + person.codes[send], client);
    }

    /** The log repeats one line in fifty. */
    private void deliver(List<LoggedTap> taps) {
        List<ClickStream.Entry> entries = new ArrayList<>();
        for (LoggedTap tap : taps) {
            for (int times = random.nextInt(50) == 0 ? 2 : 1; times > 0; times--) {
                entries.add(new ClickStream.Entry(Integer.toString(++serial), tap.at(), tap.realTimeLine()));
            }
        }
        Rollup rollup = RollupWiring.rollup(backend);
        for (int from = 0; from < entries.size(); from += 5000) {
            rollup.take("shardId-000000000000", entries.subList(from, Math.min(entries.size(), from + 5000)));
        }
        RollupWiring.counter(backend).run();
    }

    private void checkReports() {
        for (int send = 0; send < 2; send++) {
            assertThat(groups(report(send, "groupBy=segment:city").path("groups")))
                    .isEqualTo(model(send, person -> person.city.isEmpty() ? "unknown" : person.city));
            assertThat(groups(report(send, "groupBy=segment:tier").path("groups")))
                    .isEqualTo(model(send, person -> person.tier));
            JsonNode report = report(send, "exact=true");
            assertThat(rateOf(report)).isEqualTo(rateIn(send));
            assertThat(rateOf(brand.send("GET", path(send)))).isEqualTo(rateIn(send));
            assertThat(report.path("sends").valueStream().map(RateSimulation::rateOf))
                    .containsExactly(rateIn(0), rateIn(1), rateIn(2));
            assertThat(report.path("sends").findValues("added").stream().map(JsonNode::asLong))
                    .containsExactly(addedBy(0), addedBy(1), addedBy(2));
            assertThat(rateOf(report.path("allSends")))
                    .isEqualTo(rate(people.size(), count(person -> person.tappedBefore(SENDS))));
        }
        JsonNode byVariant = report(0, "exact=true&groupBy=variant");
        Map<String, List<Long>> variants = model(0, person -> person.variant);
        assertThat(groups(byVariant.path("groups"))).isEqualTo(variants);
        variants.remove("none");
        assertThat(groups(byVariant.at("/test/variants"))).isEqualTo(variants);
        if (people.size() >= ENOUGH_FOR_A_WINNER) {
            assertThat(byVariant.at("/test/winner").textValue()).isEqualTo("b");
        }
    }

    private void checkLinksView() {
        Map<List<String>, Long> expected = people.stream()
                .collect(Collectors.groupingBy(person -> List.of(person.variant, person.tier), Collectors.counting()));
        String sql = """
                SELECT coalesce(variant, 'none') AS variant, element_at(segments, 'tier') AS tier, count(*) AS links
                FROM links WHERE first_link_id IS NULL GROUP BY 1, 2""";
        assertThat(backend.sql(sql).stream()
                        .collect(Collectors.toMap(row -> row.subList(0, 2), row -> Long.parseLong(row.get(2)))))
                .isEqualTo(expected);
    }

    /** A request that is told to wait is made again once the task has run. */
    private JsonNode report(int send, String query) {
        brand.attempt("GET", path(send) + "/stats?" + query, Map.of());
        platform.runQueued();
        JsonNode report = brand.send("GET", path(send) + "/stats?" + query);
        assertThat(report.path("warnings")).isEmpty();
        return report;
    }

    /** Recipients, those who tapped, and clicks. */
    private Map<String, List<Long>> model(int send, Function<Person, String> groupOf) {
        Map<String, List<Long>> groups = new HashMap<>();
        people.stream()
                .filter(person -> person.codes[send] != null)
                .collect(Collectors.groupingBy(
                        groupOf, Collectors.mapping(person -> person.clicks[send], Collectors.toList())))
                .forEach((key, clicks) -> groups.put(
                        key,
                        List.of(
                                (long) clicks.size(),
                                (long) clicks.size() - Collections.frequency(clicks, 0),
                                clicks.stream().mapToLong(Integer::longValue).sum())));
        return groups;
    }

    private static Map<String, List<Long>> groups(JsonNode groups) {
        Map<String, List<Long>> found = new HashMap<>();
        for (JsonNode group : groups) {
            long recipients = group.path("recipients").asLong();
            long tapped = group.path("tapped").asLong();
            assertThat(rateOf(group)).isEqualTo(rate(recipients, tapped));
            found.put(
                    group.path("key").asText(),
                    List.of(recipients, tapped, group.path("clicks").asLong()));
        }
        return found;
    }

    private String rateIn(int send) {
        return rate(count(person -> person.codes[send] != null), count(person -> person.clicks[send] > 0));
    }

    private long addedBy(int send) {
        return count(person -> person.clicks[send] > 0 && !person.tappedBefore(send));
    }

    private long count(Predicate<Person> test) {
        return people.stream().filter(test).count();
    }

    private static String rate(long recipients, long tapped) {
        return tapped + " of " + recipients + " is " + (double) tapped / recipients;
    }

    private static String rateOf(JsonNode figures) {
        return figures.get("tapped") + " of " + figures.get("recipients") + " is "
                + figures.path("clickRate").asDouble();
    }

    private String path(int send) {
        return "/v1/campaigns/" + sends.get(send);
    }
}
