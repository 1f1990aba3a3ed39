package waypost.bulk.importing;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import waypost.bulk.linkfile.ImportCell;
import waypost.bulk.linkfile.ImportDates;
import waypost.bulk.linkfile.LinkColumn;
import waypost.bulk.sheet.Cells;
import waypost.core.http.Problem;
import waypost.core.link.TapPath;
import waypost.management.link.LinkRequest;
import waypost.management.text.Formulas;

/** One row of an imported file. {@code positions} says where each of the file's columns is. */
record ImportRow(List<String> header, List<String> cells, Map<LinkColumn, Integer> positions, ImportDates dates) {
    private static final int MAX_CUSTOM_LINKS = 20;
    private static final Pattern SHORT_LINK = Pattern.compile("(?:(?i:https?)://)?([^/]*)/(.*?)/?", Pattern.DOTALL);

    /** A short link as the old service spelled it. The host may be empty. */
    record Address(String host, String code) {}

    ImportCell cell(LinkColumn column) {
        Integer position = positions.get(column);
        if (position == null) {
            return new ImportCell("", "", dates);
        }
        String text = cells.get(position);
        boolean fromWaypost = positions.containsKey(LinkColumn.FORMAT_VERSION);
        return new ImportCell(
                header.get(position), fromWaypost ? Formulas.restore(text) : text, fromWaypost ? ownDates() : dates);
    }

    /** An export for Excel names the zone of its times, which need not be this brand's. */
    private ImportDates ownDates() {
        Integer position = positions.get(LinkColumn.TIME_ZONE);
        String zone = position == null ? "" : cells.get(position);
        try {
            return zone.isEmpty() ? dates : new ImportDates(ZoneId.of(zone), dates.order());
        } catch (DateTimeException unknown) {
            throw Problem.invalid("time_zone", "use a time zone such as Asia/Kolkata");
        }
    }

    /** The row's own link, then those of Bitly's custom back-halves. */
    List<Address> addresses() {
        Optional<Address> link = cell(LinkColumn.SHORT_URL).find().map(ImportRow::address);
        String host =
                cell(LinkColumn.DOMAIN).find().or(() -> link.map(Address::host)).orElse("");
        List<Address> all = new ArrayList<>();
        cell(LinkColumn.CODE)
                .find()
                .or(() -> link.map(Address::code))
                .ifPresent(code -> all.add(new Address(host, code)));
        Arrays.stream(cell(LinkColumn.CUSTOM_LINKS).text().split("[,;|\\s]+"))
                .filter(text -> !text.isEmpty())
                .map(ImportRow::address)
                .forEach(all::add);
        if (all.isEmpty() || all.size() > 1 + MAX_CUSTOM_LINKS) {
            throw Problem.invalid("code", "a row needs a code or short link, and has at most 20 custom links");
        }
        return all;
    }

    /** The sender headers in the row's short link and in its earlier addresses; empty text for one that has none. */
    Stream<String> senders() {
        Stream<String> own = cell(LinkColumn.SHORT_URL).find().flatMap(ImportRow::senderOf).stream();
        ImportCell former = cell(LinkColumn.FORMER_URLS);
        return Stream.concat(
                former.find().stream()
                        .flatMap(urls -> Arrays.stream(urls.split("\\s+")))
                        .map(url -> senderOf(url)
                                .orElseThrow(() -> former.invalid("'" + Cells.excerpt(url) + "' is no short link"))),
                own);
    }

    private static Optional<String> senderOf(String link) {
        Address address = address(link);
        return TapPath.parse("/" + address.code())
                .filter(path ->
                        !address.host().isEmpty() && (path.sender() == null || LinkRequest.isSender(path.sender())))
                .map(path -> requireNonNullElse(path.sender(), ""));
    }

    private static Address address(String link) {
        Matcher parts = SHORT_LINK.matcher(link);
        return parts.matches() ? new Address(parts.group(1), parts.group(2)) : new Address("", link);
    }
}
