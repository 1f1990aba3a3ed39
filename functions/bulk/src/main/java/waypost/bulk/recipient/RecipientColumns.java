package waypost.bulk.recipient;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.bulk.sheet.Cells;
import waypost.bulk.sheet.Columns;
import waypost.bulk.sheet.Refusals;
import waypost.bulk.sheet.Sheet;
import waypost.core.campaign.Campaign;
import waypost.management.job.JobPlan;

/**
 * What each column of a campaign's file is for.
 *
 * @param destination the column of the rows' own destinations, which replace the campaign's
 */
record RecipientColumns(
        OptionalInt destination, Map<String, Integer> placeholders, OptionalInt key, Map<String, Integer> segments) {

    private static final List<String> DESTINATION = List.of("destination", "destination_url", "long_url");

    /** These may as well be a customer's own site, so they count only where the template has no use for the file. */
    private static final List<String> PERHAPS_DESTINATION = List.of("url", "link");

    private static final Pattern URL = Pattern.compile("://|^(tel|sms|mailto):");
    private static final Pattern WITHOUT_SCHEME = Pattern.compile("[\\w.-]{1,253}\\.[a-z]{2,24}([/?:].*)?");

    static boolean isHeader(Campaign campaign, List<String> cells) {
        Columns columns = new Columns(cells);
        String key = campaign.settings().keyColumn();
        List<String> needed = Stream.concat(campaign.placeholders().stream(), Stream.ofNullable(key))
                .toList();
        return destinationNames(campaign).stream().anyMatch(columns::has)
                || (!needed.isEmpty() && needed.stream().allMatch(columns::has));
    }

    static RecipientColumns of(Campaign campaign, Sheet sheet) {
        Columns columns = new Columns(sheet.columns());
        Map<String, Integer> found = find(columns, campaign.placeholders());
        OptionalInt named = columns.find(destinationNames(campaign).toArray(String[]::new)).stream()
                .filter(column -> !found.containsValue(column))
                .findFirst();
        named.ifPresent(sheet::followLinks);
        OptionalInt own =
                named.stream().filter(column -> leadsSomewhere(sheet, column)).findFirst();
        List<String> needed =
                own.isPresent() ? campaign.settings().placeholdersBesideOwnDestination() : campaign.placeholders();
        List<String> missing = needed.stream()
                .filter(name -> !found.containsKey(name))
                .map(name -> "{" + name + "}")
                .toList();
        if (!missing.isEmpty()) {
            throw columns.lacking(
                    String.join(", ", missing) + (own.isPresent() ? "" : ", and no destination column of URLs"));
        } else if (own.isEmpty() && found.isEmpty() && columns.looksLikeData()) {
            throw Refusals.noHeader();
        }
        String keyName = campaign.settings().keyColumn();
        OptionalInt key = keyName == null ? OptionalInt.empty() : columns.find(keyName);
        if (keyName != null && key.isEmpty()) {
            throw columns.lacking("the campaign's key, “" + keyName + "”");
        }
        return new RecipientColumns(
                own,
                find(columns, needed),
                key,
                find(columns, campaign.settings().segments()));
    }

    /** A row's cell for each name. An empty one is left out. */
    static Map<String, String> cellsOf(Map<String, Integer> columns, List<String> cells) {
        Map<String, String> values = new TreeMap<>();
        columns.forEach((name, column) -> {
            if (!cells.get(column).isEmpty()) {
                values.put(name, cells.get(column));
            }
        });
        return values;
    }

    /** In words, for each column that is used. */
    Map<Integer, String> uses(List<Integer> inMessage) {
        Map<Integer, String> uses = new HashMap<>();
        BiConsumer<Integer, String> add =
                (column, use) -> uses.merge(column, use, (first, next) -> first + ", " + next);
        key.ifPresent(column -> add.accept(column, "key"));
        destination.ifPresent(column -> add.accept(column, "destination"));
        placeholders.forEach((name, column) -> add.accept(column, "{" + name + "}"));
        segments.values().forEach(column -> add.accept(column, "segment"));
        inMessage.stream().distinct().forEach(column -> add.accept(column, "message"));
        return uses;
    }

    /** Names each segment that the file lacks, and each column of addresses that no link will lead to. */
    List<JobPlan.Note> notes(Campaign campaign, Sheet sheet) {
        List<JobPlan.Note> notes = new ArrayList<>();
        campaign.settings().segments().stream()
                .filter(name -> !segments.containsKey(name))
                .forEach(name -> notes.add(new JobPlan.Note(
                        "segment_missing",
                        "The file has no column for the segment “" + name
                                + "”, so reports will show its people as unknown there.")));
        Map<Integer, String> used = uses(List.of());
        List<String> unused = IntStream.range(0, sheet.columns().size())
                .filter(column -> !used.containsKey(column) && holdsUrls(sheet.sample(column)))
                .mapToObj(column -> "“" + Cells.excerpt(sheet.columns().get(column)) + "”")
                .filter(name -> !name.contains("short_url"))
                .limit(5)
                .toList();
        if (!unused.isEmpty()) {
            notes.add(new JobPlan.Note(
                    "column_unused",
                    "The links do not lead to the addresses in " + String.join(", ", unused)
                            + ". To give each row a destination of its own, name that column “destination”."));
        }
        return notes;
    }

    private static List<String> destinationNames(Campaign campaign) {
        return campaign.placeholders().isEmpty()
                ? Stream.concat(DESTINATION.stream(), PERHAPS_DESTINATION.stream())
                        .toList()
                : DESTINATION;
    }

    private static Map<String, Integer> find(Columns columns, List<String> names) {
        Map<String, Integer> found = new TreeMap<>();
        names.forEach(name -> columns.find(name).ifPresent(column -> found.put(name, column)));
        return found;
    }

    /** A travel firm's destination column holds Goa and St.Moritz. An empty one is taken at its word, so that its rows fail. */
    private static boolean leadsSomewhere(Sheet sheet, int column) {
        List<String> sample = sheet.sample(column);
        if (sample.isEmpty()) {
            return DESTINATION.stream()
                    .anyMatch(new Columns(List.of(sheet.columns().get(column)))::has);
        }
        return holdsUrls(sample)
                || 2 * sample.stream().filter(WITHOUT_SCHEME.asMatchPredicate()).count() >= sample.size();
    }

    private static boolean holdsUrls(List<String> sample) {
        return sample.stream().anyMatch(URL.asPredicate());
    }
}
