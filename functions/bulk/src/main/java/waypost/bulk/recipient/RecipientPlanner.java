package waypost.bulk.recipient;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import waypost.bulk.sheet.Cells;
import waypost.bulk.sheet.Row;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.upload.UploadReader;
import waypost.core.campaign.Campaign;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.link.EffectiveRouting;
import waypost.core.link.LinkSettings;
import waypost.management.job.Finding;
import waypost.management.job.Fingerprint;

/** Checks the rows of one campaign file, and says whom each is for. */
final class RecipientPlanner {
    private static final int MAX_SEGMENT_VALUES = 200;
    private static final int MAX_SEGMENT_VALUE_LENGTH = 200;

    private final Campaign campaign;
    private final RecipientColumns columns;
    private final UploadReader upload;

    private final List<Integer> kept;

    /** Rows with shorter values need no filling in. A page that is listed meanwhile is found when the job ends. */
    private final int harmlessLength;

    private final Repeats repeats = new Repeats();
    private final Map<String, Set<String>> segmentValues = new HashMap<>();
    private final Map<Finding, Long> findings = new EnumMap<>(Finding.class);

    RecipientPlanner(Campaign campaign, RecipientColumns columns, UploadReader upload) {
        this.campaign = campaign;
        this.columns = columns;
        this.upload = upload;
        this.harmlessLength = upload.destinations.harmlessValueLength(campaign.settings());
        this.kept = Stream.concat(columns.placeholders().values().stream(), columns.segments().values().stream())
                .toList();
    }

    /** A {@link Problem} is the row's error. */
    PlannedRow check(Row row) {
        List<String> cells = row.cells();
        columns.placeholders().forEach((name, column) -> requireValue(name, cells.get(column)));
        columns.key().ifPresent(column -> requireKey(cells.get(column)));
        columns.segments().forEach((name, column) -> {
            if (cells.get(column).length() > MAX_SEGMENT_VALUE_LENGTH) {
                throw Problem.invalid(
                        name, "a segment's value has at most " + MAX_SEGMENT_VALUE_LENGTH + " characters");
            }
        });

        Destination own = columns.destination().isPresent()
                ? upload.destinations.check(
                        upload.brand,
                        "destination",
                        cells.get(columns.destination().getAsInt()))
                : null;
        if (harmlessLength < 0
                || columns.placeholders().values().stream()
                        .anyMatch(column -> cells.get(column).length() > harmlessLength)) {
            LinkSettings link = LinkSettings.builder()
                    .destination(own)
                    .values(RecipientColumns.cellsOf(columns.placeholders(), cells))
                    .build();
            upload.destinations.checkFilled("destination", new EffectiveRouting(link, campaign.settings(), null));
        }
        return new PlannedRow(row.number(), cells, null, own, List.of(), null);
    }

    /** For a row that has passed every check. A {@link Problem} refuses the whole file. */
    PlannedRow admit(PlannedRow row) {
        columns.segments()
                .forEach((name, column) -> countSegment(name, row.cells().get(column)));
        String key = columns.key().isPresent()
                ? Keys.of(row.cells().get(columns.key().getAsInt()))
                : null;
        String person = key != null ? key : String.join("\n", row.cells());
        Repeats.Seen seen = repeats.add(person, key == null ? 0 : detailOf(row));
        boolean repeated = seen != Repeats.Seen.NEW;
        countIf(repeated, Finding.REPEATED_ROW);
        countIf(row.destination() != null, Finding.OWN_DESTINATION);
        countIf(row.destination() != null && row.destination().hasDotlessHost(), Finding.DOTLESS_HOST);

        // The draw is from the row alone, so a dry run shows the variants that the real one gives.
        String variant = row.destination() != null
                ? null
                : campaign.variantOfNewLink(
                        Fingerprint.of(campaign.id() + person + (repeated && key == null ? row.row() : "")));
        boolean sharesLink = repeated && key != null;
        return variant == null && !sharesLink
                ? row
                : row.with(new PlannedRow.Person(
                        variant, sharesLink, seen == Repeats.Seen.WITH_OTHER_DETAIL, null, null, Map.of()));
    }

    Map<Finding, Long> findings() {
        return findings;
    }

    /** Changes with anything of the row that its link would keep. */
    private int detailOf(PlannedRow row) {
        int detail = Objects.hashCode(row.destination());
        for (int column : kept) {
            detail = 31 * detail + Long.hashCode(Fingerprint.of(row.cells().get(column)));
        }
        return detail;
    }

    private void countIf(boolean found, Finding finding) {
        if (found) {
            findings.merge(finding, 1L, Long::sum);
        }
    }

    private void countSegment(String name, String value) {
        Set<String> values = segmentValues.computeIfAbsent(name, _ -> new HashSet<>());
        if (!value.isEmpty() && values.add(value) && values.size() > MAX_SEGMENT_VALUES) {
            throw Problem.invalid(
                    "too_many_segment_values",
                    "segments",
                    "the column “" + name + "” has more than " + MAX_SEGMENT_VALUES
                            + " different values, which is too many for a segment. Take it out of the campaign's segments, or group its values");
        }
    }

    /** Everyone with N/A for a phone number would otherwise share one link. */
    private void requireKey(String cell) {
        String name = requireNonNull(campaign.settings().keyColumn());
        requireValue(name, cell);
        if (Keys.isMissing(cell)) {
            throw Problem.invalid(name, "“" + cell + "” stands for a missing value, and identifies nobody");
        }
    }

    private static void requireValue(String name, String value) {
        if (value.isEmpty()) {
            throw Problem.invalid(name, "the cell is empty");
        } else if (Cells.isFailedFormula(value)) {
            throw Problem.invalid(
                    name, "a spreadsheet has left the error " + Cells.excerpt(value) + " in place of a value");
        }
    }
}
