package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The kind of file that a job's result is. */
public enum ResultFormat {
    /** For programs: no byte-order mark, and times in UTC. */
    @JsonProperty("csv")
    CSV,
    @JsonProperty("excel-csv")
    EXCEL_CSV,
    @JsonProperty("xlsx")
    XLSX;

    public String extension() {
        return this == XLSX ? ".xlsx" : ".csv";
    }
}
