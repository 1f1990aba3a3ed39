package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.stream.Stream;
import waypost.management.api.Warning;
import waypost.management.text.Plural;

/**
 * What writing a job's result found. A job that an earlier release finished has none, and its {@link ValueFilter}s hold
 * only whole values.
 *
 * @param sheets 1 for a text
 * @param cutCells those that were longer than a workbook's cell can be
 */
public record ResultNotes(
        @JsonProperty("sheets") int sheets,
        @JsonProperty("cutCells") long cutCells) {
    Stream<Warning> warnings() {
        Stream.Builder<Warning> warnings = Stream.builder();
        if (sheets > 1) {
            warnings.add(new Warning(
                    "several_sheets",
                    "The result has more rows than Excel's sheets hold, so it is divided among " + sheets
                            + " sheets. Use them all."));
        }
        if (cutCells > 0) {
            warnings.add(new Warning(
                    "cells_cut",
                    "A cell in Excel holds 32,767 characters, so the workbook has only the start of "
                            + Plural.of(cutCells, "longer cell") + ". A result in CSV keeps such cells whole."));
        }
        return warnings.build();
    }
}
