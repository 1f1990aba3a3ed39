package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;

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
    public static final ResultNotes NONE = new ResultNotes(1, 0);
}
