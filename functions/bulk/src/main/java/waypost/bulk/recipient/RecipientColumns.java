package waypost.bulk.recipient;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Pattern;
import waypost.bulk.sheet.Columns;
import waypost.bulk.sheet.Sheet;
import waypost.core.campaign.Campaign;

/** Where a campaign file says each link leads: in a {@code destination} column, or else in its placeholders' columns. */
record RecipientColumns(OptionalInt destination, Map<String, Integer> placeholders) {
    private static final String[] DESTINATION = {"destination", "destination_url", "long_url"};
    private static final Pattern URL_LIKE = Pattern.compile("://|\\w\\.\\w\\w");

    static boolean isHeader(Campaign campaign, List<String> cells) {
        Columns columns = new Columns(cells);
        return Arrays.stream(DESTINATION).anyMatch(columns::has)
                || (!campaign.placeholders().isEmpty()
                        && campaign.placeholders().stream().allMatch(columns::has));
    }

    static RecipientColumns of(Campaign campaign, Sheet sheet) {
        Columns columns = new Columns(sheet.columns());
        Map<String, Integer> found = new TreeMap<>();
        campaign.placeholders().forEach(name -> columns.find(name).ifPresent(column -> found.put(name, column)));
        List<String> missing = campaign.placeholders().stream()
                .filter(name -> !found.containsKey(name))
                .map(name -> "{" + name + "}")
                .toList();
        OptionalInt own = columns.find(DESTINATION);
        own.stream().filter(column -> !found.containsValue(column)).forEach(sheet::followLinks);
        if (own.isPresent() && !found.containsValue(own.getAsInt()) && !holdsPlaces(sheet.sample(own.getAsInt()))) {
            return new RecipientColumns(own, Map.of());
        } else if (!missing.isEmpty()) {
            throw columns.lacking(String.join(", ", missing) + ", and no destination column of URLs");
        } else if (found.isEmpty() && columns.looksLikeData()) {
            throw columns.lacking("anything");
        }
        return new RecipientColumns(OptionalInt.empty(), found);
    }

    /** A travel firm's destination column holds Goa, not a URL. */
    private static boolean holdsPlaces(List<String> sample) {
        return !sample.isEmpty()
                && sample.stream().noneMatch(cell -> URL_LIKE.matcher(cell).find());
    }
}
