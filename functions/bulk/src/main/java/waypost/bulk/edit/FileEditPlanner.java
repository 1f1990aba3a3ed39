package waypost.bulk.edit;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import waypost.bulk.linkfile.FileDates;
import waypost.bulk.linkfile.ImportCell;
import waypost.bulk.linkfile.ImportRow;
import waypost.bulk.linkfile.LinkColumn;
import waypost.bulk.linkfile.LinkValues;
import waypost.bulk.sheet.Cells;
import waypost.bulk.sheet.Columns;
import waypost.bulk.sheet.Row;
import waypost.bulk.sheet.Sheet;
import waypost.bulk.step.PlannedRow;
import waypost.core.domain.Domain;
import waypost.core.http.Percent;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.link.LinkKey;
import waypost.management.job.EditResult;
import waypost.management.job.Finding;
import waypost.management.job.JobPlan;
import waypost.management.text.Plural;
import waypost.management.url.ShortUrls;

/** Finds the link that each row of an edited export names, and the cells that were edited. */
final class FileEditPlanner {
    private static final Set<LinkColumn> NAMING = Set.of(LinkColumn.SHORT_URL, LinkColumn.DOMAIN, LinkColumn.CODE);

    private final List<String> header;
    private final Map<LinkColumn, Integer> positions;
    private final FileDates dates;
    private final ShortUrls shortUrls;
    private final EditResult result;
    private final Map<LinkKey, Long> firstRows = new HashMap<>();
    private long unedited;
    private long withoutChecksums;

    FileEditPlanner(List<String> header, Map<LinkColumn, Integer> positions, FileDates dates, ShortUrls shortUrls) {
        this.header = header;
        this.dates = dates;
        this.shortUrls = shortUrls;
        this.positions = positions;
        result = new EditResult(LinkValues.fieldsIn(positions.keySet()));
    }

    static Map<LinkColumn, Integer> locate(List<String> header) {
        Map<LinkColumn, Integer> positions = LinkColumn.locateAny(header);
        if (!new Columns(header).has("title")) {
            // An import takes a comment for a title. Here it is more likely a note, and would replace the titles.
            positions.remove(LinkColumn.TITLE);
        }
        if (!namesLinks(positions)) {
            throw new Columns(header).lacking("the code or short link");
        } else if (LinkValues.fieldsIn(positions.keySet()).isEmpty()) {
            throw new Columns(header).lacking("anything that can be edited, such as destination, title or tags");
        }
        return positions;
    }

    static boolean isHeader(List<String> cells) {
        try {
            return namesLinks(LinkColumn.locateAny(cells));
        } catch (Problem repeatedColumn) {
            return true;
        }
    }

    /** None for a row in which nothing was edited. */
    Optional<PlannedRow> plan(Row source) {
        if (source.fault() != null) {
            return Optional.of(
                    PlannedRow.of(source.number(), result.skipped("")).refused(source.fault()));
        }
        ImportRow row = new ImportRow(header, source.cells(), positions, dates.forRow(source.cells()));
        String name = "";
        try {
            name = row.cell(LinkColumn.SHORT_URL)
                    .find()
                    .orElse(row.cell(LinkColumn.CODE).text());
            String subject = Cells.excerpt(name, 400);
            return edited(row, source.number())
                    .map(edited -> PlannedRow.of(source.number(), result.skipped(subject))
                            .with(edited));
        } catch (Problem refusal) {
            return Optional.of(PlannedRow.of(source.number(), result.skipped(Cells.excerpt(name, 400)))
                    .refused(Cells.excerpt(refusal.detail(), 400)));
        }
    }

    JobPlan.Layout layout(Sheet sheet) {
        Map<Integer, String> uses = new HashMap<>();
        positions.forEach((column, position) -> useOf(column).ifPresent(use -> uses.put(position, use)));
        return new JobPlan.Layout(
                        header,
                        sheet.description() + dates.description(),
                        Map.of(),
                        null,
                        null,
                        Map.of(),
                        uses,
                        notes(sheet, uses),
                        null)
                .changing(result.fields());
    }

    private Optional<PlannedRow.Edited> edited(ImportRow row, long number) {
        ImportCell format = row.cell(LinkColumn.FORMAT_VERSION);
        if (requireNonNullElse(format.count(), 0L) > LinkColumn.FORMAT) {
            throw format.invalid("the file is from a later release of Waypost");
        }
        LinkValues values = LinkValues.read(positions.keySet(), row::cell);
        String checksums = row.cell(LinkColumn.AS_EXPORTED).textOrNull();
        if (checksums == null) {
            withoutChecksums++;
        } else if (!LinkValues.areChecksums(checksums)) {
            throw row.cell(LinkColumn.AS_EXPORTED).invalid("leave this cell as the export had it, or empty it");
        } else {
            values = values.only(values.differingFrom(checksums));
        }
        LinkKey key = keyOf(row);
        if (values.fields().isEmpty()) {
            unedited++;
            return Optional.empty();
        }
        Long first = firstRows.putIfAbsent(key.asSpelled(), number);
        if (first != null) {
            throw Problem.invalid("code", "row " + first + " edits the same link");
        }
        return Optional.of(new PlannedRow.Edited(PlannedRow.Edited.idOf(key), values.fields(), checksums));
    }

    private LinkKey keyOf(ImportRow row) {
        Domain domain = shortUrls.domain("domain", row.cell(LinkColumn.DOMAIN).textOrNull());
        Optional<String> url = row.cell(LinkColumn.SHORT_URL).find();
        Optional<String> code = row.cell(LinkColumn.CODE).find();
        Optional<ShortUrls.Pasted> pasted = url.flatMap(shortUrls::read).filter(ShortUrls.Pasted::hasLikelyHost);
        Domain home = pasted.map(ShortUrls.Pasted::domain).orElse(domain);
        boolean otherDomain = row.cell(LinkColumn.DOMAIN).find().isPresent() && !domain.equals(home);
        if (otherDomain || (url.isPresent() && code.isPresent() && !spells(url.get(), code.get()))) {
            throw Problem.invalid(
                    "code", "the code or domain is not that of the short link, and a link's address cannot be changed");
        }
        return code.flatMap(Code::parse)
                .map(own -> new LinkKey(home, own))
                .or(() -> pasted.flatMap(ShortUrls.Pasted::key))
                .orElseThrow(() -> Problem.invalid("code", "a row needs its link's code or whole short link"));
    }

    private static boolean spells(String url, String code) {
        return Percent.decode(url).endsWith("/" + code) || url.endsWith("/" + code);
    }

    private List<JobPlan.Note> notes(Sheet sheet, Map<Integer, String> uses) {
        List<JobPlan.Note> notes = new ArrayList<>();
        if (unedited > 0) {
            notes.add(new JobPlan.Note(
                    "rows_not_edited",
                    Plural.of(unedited, "row has", "rows have")
                            + " no edited cell. Such rows change nothing, and are in no count and not in the result."));
        }
        if (withoutChecksums > 0) {
            notes.add(new JobPlan.Note(
                    "export_unknown",
                    Plural.of(withoutChecksums, "row has", "rows have")
                            + " no as_exported cell, so every cell that differs from the link is applied, even over a"
                            + " later change. An empty cell clears its field."));
        }
        List<String> unused = IntStream.range(0, header.size())
                .filter(column -> !uses.containsKey(column))
                .mapToObj(column -> Cells.excerpt(header.get(column)))
                .limit(20)
                .toList();
        if (!unused.isEmpty()) {
            notes.add(new JobPlan.Note(
                    "columns_ignored", "Nothing is changed by these columns: " + String.join(", ", unused) + "."));
        }
        if (sheet.findings().containsKey(Finding.HIDDEN_ROW)) {
            notes.add(new JobPlan.Note("hidden_rows", "Hidden and filtered rows are applied like any other."));
        }
        if (sheet.findings().containsKey(Finding.NOTE_IGNORED)
                || sheet.findings().containsKey(Finding.ABOVE_HEADER)) {
            notes.add(new JobPlan.Note(
                    "cells_ignored", "What stands above the header, or right of the last column, was ignored."));
        }
        return notes;
    }

    private static Optional<String> useOf(LinkColumn column) {
        if (NAMING.contains(column)) {
            return Optional.of("names the link");
        } else if (LinkValues.isEditable(column)) {
            return Optional.of("can change " + String.join(", ", LinkValues.fieldsIn(Set.of(column))));
        }
        return Optional.of("tells how the row was exported")
                .filter(_ -> Set.of(LinkColumn.AS_EXPORTED, LinkColumn.FORMAT_VERSION, LinkColumn.TIME_ZONE)
                        .contains(column));
    }

    private static boolean namesLinks(Map<LinkColumn, Integer> positions) {
        return positions.containsKey(LinkColumn.SHORT_URL) || positions.containsKey(LinkColumn.CODE);
    }
}
