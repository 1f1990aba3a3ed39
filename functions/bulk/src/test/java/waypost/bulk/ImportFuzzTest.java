package waypost.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import waypost.core.http.Percent;
import waypost.core.link.Code;
import waypost.management.job.JobSpec;
import waypost.management.job.JobStatus;
import waypost.management.job.JobView;
import waypost.management.text.CsvOutput;

/** Seeded. {@code -Dwaypost.fuzz=N} multiplies the seeds. */
class ImportFuzzTest {
    private static final JobSpec.Import OWN = new JobSpec.Import(Shop.OWN_DOMAIN, false, null, null, null);
    private static final JobSpec.Import CHECK_OWN = new JobSpec.Import(Shop.OWN_DOMAIN, true, null, null, null);
    private static final String URL = "https://shop.example/";
    private static final Map<String, String> GOOD_ROW = new TreeMap<>(Map.ofEntries(
            Map.entry("short_url", "x.test/abcdefgh"),
            Map.entry("custom_link", "x.test/ijklmnop, x.test/%E0%A4%B8/a.pdf"),
            Map.entry("former_urls", "https://x.test/SHOP/abcdefgh"),
            Map.entry("domain", "x.test"),
            Map.entry("destination", URL),
            Map.entry("title", "T"),
            Map.entry("tags", "[{\"name\":\"a\"}]"),
            Map.entry("created_at", "15 Mar 2024 1:00:00.5 PM +05:30"),
            Map.entry("expires_at", "4102444800000"),
            Map.entry("modified", "13/02/2024"),
            Map.entry("clicks", "1,234"),
            Map.entry("state", "active"),
            Map.entry("enabled", "true"),
            Map.entry("external_id", "order-7"),
            Map.entry("metadata", "{\"order\":\"7\"}"),
            Map.entry("preview", "{\"title\":\"T\",\"imageUrl\":\"" + URL + "a.png\"}"),
            Map.entry(
                    "app",
                    "{\"android\":{\"url\":\"" + URL + "\",\"package\":\"a.b\"},\"ios\":{\"url\":\"" + URL + "\"}}"),
            Map.entry("meta", "{\"validUntil\":null}"),
            Map.entry(
                    "routing",
                    "{\"rules\":[{\"os\":[\"ios\"],\"destination\":\"" + URL
                            + "\"}],\"split\":[],\"utm\":{\"source\":\"a\"}}"),
            Map.entry("waypost_format", "1")));
    private static final List<String> JUNK = List.of(
            "",
            "null",
            "[",
            "]",
            "{",
            "}",
            "\"",
            ",null",
            ":",
            "/",
            "%",
            "%FF",
            "99999999999999999999",
            "-",
            "\u0000",
            "é",
            "[null]",
            ".",
            "\\ud800",
            "01/02/2024");
    private static final List<String> OF_CODES = List.of(
            "a", "A", "7", "Sale", "sale", "-", "_", ".", "/", "दि", "é", "e\u0301", "İ", "🎉", "+", "@", ",", "(",
            " ");

    private final Shop shop = new Shop();

    static IntStream seeds() {
        return IntStream.range(0, 4 * Integer.getInteger("waypost.fuzz", 1));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aMangledCellIsAtWorstItsRowsError(int seed) {
        Random random = new Random(seed);
        List<List<String>> file = new ArrayList<>(List.of(List.copyOf(GOOD_ROW.keySet())));
        for (int i = 0; i < 600; i++) {
            List<String> row = new ArrayList<>(GOOD_ROW.values());
            String unique = "cdefgh" + i;
            row.replaceAll(cell ->
                    cell.replace("cdefgh", unique).replace("klmnop", unique).replace("a.pdf", unique));
            int column = random.nextInt(row.size());
            int from = random.nextInt(row.get(column).length());
            row.set(
                    column,
                    new StringBuilder(row.get(column))
                            .replace(from, from + random.nextInt(12), JUNK.get(random.nextInt(JUNK.size())))
                            .toString());
            file.add(row);
        }

        JobView job = shop.run(seed % 2 == 0 ? OWN : new JobSpec.Import(null, true, null, null, null), csv(file));

        assertThat(job.state()).isEqualTo(JobStatus.State.DONE);
        assertThat(job.rows()).isEqualTo(600);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void eachCodeIsItsRowsErrorOrKeepsItsDestinationAlsoThroughAnExport(int seed) {
        Random random = new Random(seed);
        List<List<String>> file = new ArrayList<>(List.of(List.of("link", "url")));
        List<String> codes = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            String code = random.ints(1 + random.nextInt(3), 0, OF_CODES.size())
                    .mapToObj(OF_CODES::get)
                    .collect(Collectors.joining());
            codes.add(code.replaceFirst("/$", ""));
            file.add(List.of("https://go.shop.example/" + Percent.encode(code, c -> c == '/'), URL + i));
        }

        JobView checked = shop.run(CHECK_OWN, csv(file));
        JobView job = shop.run(OWN, csv(file));
        Shop moved = new Shop();
        JobView again = moved.run(
                OWN,
                shop.resultText(
                        shop.run(new JobSpec.LinkExport(null, null, null), "").id()));

        List<String> errors = shop.result(job.id(), "error");
        Map<String, String> expected = new HashMap<>();
        IntStream.range(0, codes.size())
                .filter(i -> errors.get(i).isEmpty())
                .forEach(i -> expected.put(new Code(codes.get(i)).text(), URL + i));
        assertThat(destinationsIn(shop)).hasSizeGreaterThan(30).isEqualTo(expected);
        assertThat(shop.result(checked.id(), "error")).isEqualTo(errors);
        assertThat(checked.wouldCreate()).isEqualTo(job.created());
        assertThat(again.errors()).isEmpty();
        assertThat(destinationsIn(moved)).isEqualTo(expected);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aDateIsReadRightOrNotAtAll(int seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 15; round++) {
            List<String> patterns = List.of("dd/MM/uuuu", "M/d/uu", "d.M.uuuu", "MM-dd-uuuu '00:00'");
            DateTimeFormatter format = DateTimeFormatter.ofPattern(patterns.get(random.nextInt(patterns.size())));
            List<LocalDate> days = random.ints(1 + random.nextInt(3), 0, 365)
                    .mapToObj(LocalDate.of(2024, 1, 1)::plusDays)
                    .toList();
            List<List<String>> file = new ArrayList<>(List.of(List.of("code", "url", "created")));
            for (LocalDate day : days) {
                file.add(List.of("r" + round + "n" + file.size(), URL, format.format(day)));
            }
            boolean settled = days.stream().anyMatch(day -> day.getDayOfMonth() > 12);

            List<String> urls = shop.result(shop.run(OWN, csv(file)).id(), "short_url");

            for (int i = 0; i < days.size(); i++) {
                LocalDate day = days.get(i);
                if (settled || day.getDayOfMonth() == day.getMonthValue()) {
                    assertThat(shop.link(urls.get(i)).creation().at())
                            .isEqualTo(day.atStartOfDay(shop.brand.timeZone()).toInstant());
                } else {
                    assertThat(urls.get(i)).isEmpty();
                }
            }
        }
    }

    private static Map<String, String> destinationsIn(Shop shop) {
        return shop.links().stream()
                .collect(Collectors.toMap(
                        link -> link.key().code().text(),
                        link -> link.settings().destination().url()));
    }

    private static String csv(List<List<String>> rows) {
        return new String(CsvOutput.bytes(rows), UTF_8);
    }
}
