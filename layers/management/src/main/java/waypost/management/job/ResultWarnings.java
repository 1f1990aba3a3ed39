package waypost.management.job;

import static java.util.Objects.requireNonNullElse;

import java.util.stream.Stream;
import waypost.management.api.Warning;
import waypost.management.text.Plural;

/** Says where a result is more than Excel holds. */
final class ResultWarnings {
    private static final int SHEET_ROWS = 1_048_576;

    private ResultWarnings() {}

    static Stream<Warning> of(Job job) {
        ResultNotes notes = requireNonNullElse(job.notes(), ResultNotes.NONE);
        Stream.Builder<Warning> warnings = Stream.builder();
        if (notes.sheets() > 1) {
            warnings.add(new Warning(
                    "several_sheets",
                    "The result has more rows than a sheet in Excel holds, so it is divided among " + notes.sheets()
                            + " sheets. Use them all."));
        }
        if (notes.cutCells() > 0) {
            warnings.add(new Warning(
                    "cells_cut",
                    "A cell in Excel holds 32,767 characters, so the workbook has only the start of "
                            + Plural.of(notes.cutCells(), "longer cell")
                            + ". A result in CSV keeps such cells whole."));
        }
        if (job.options().resultFormat() == ResultFormat.EXCEL_CSV
                && job.progress().rows() >= SHEET_ROWS) {
            warnings.add(
                    new Warning(
                            "too_long_for_excel",
                            "Excel opens only the first 1,048,576 rows of a CSV file, and this result has more. A workbook has them all, on several sheets."));
        }
        return warnings.build();
    }
}
