package waypost.bulk.linkfile;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import waypost.core.http.Problem;
import waypost.management.text.Formulas;

/** One row of a file of links. {@code positions} says where each of the file's columns is. */
public record ImportRow(
        List<String> header, List<String> cells, Map<LinkColumn, Integer> positions, ImportDates dates) {
    public boolean isFromWaypost() {
        return positions.containsKey(LinkColumn.FORMAT_VERSION);
    }

    public ImportCell cell(LinkColumn column) {
        Integer position = positions.get(column);
        if (position == null) {
            return new ImportCell("", "", dates);
        } else if (!isFromWaypost()) {
            return new ImportCell(header.get(position), cells.get(position), dates);
        }
        String text = Formulas.restore(cells.get(position));
        if (column == LinkColumn.TAGS && !text.startsWith("[") && text.contains("|") && text.contains(",")) {
            throw Problem.invalid("tags", "the cell has both '|' and ','; put the same one between all tags");
        }
        // Earlier releases wrote a lone tag with a semicolon as it is. A bar after it keeps it whole.
        boolean loneTag = column == LinkColumn.TAGS && text.matches("[^|,\\[;]*+;[^|,\\[]*+");
        return new ImportCell(header.get(position), loneTag ? text + "|" : text, ownDates());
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
}
