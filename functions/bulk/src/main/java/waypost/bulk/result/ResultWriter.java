package waypost.bulk.result;

import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;
import waypost.core.http.Problem;
import waypost.management.job.Job;
import waypost.management.job.JobPlan;
import waypost.management.job.ResultFormat;
import waypost.management.job.ResultNotes;

/** Streams a result's rows in one format. The stream stays open, since it belongs to the caller. */
public sealed interface ResultWriter permits CsvResult, ExcelCsvResult, XlsxResult {
    /** What the last step can write for Excel well within Lambda's 15 minutes. Plain CSV is several times quicker. */
    long MAX_EXCEL_CELLS = 100_000_000;

    /** {@code zone} is the brand's. */
    static ResultWriter open(Job job, ZoneId zone, List<String> header, OutputStream out) throws IOException {
        return switch (job.options().resultFormat()) {
            case CSV -> new CsvResult(header, out);
            case EXCEL_CSV -> new ExcelCsvResult(new ExcelColumns(job.spec(), zone, header), out);
            case XLSX -> new XlsxResult(new ExcelColumns(job.spec(), zone, header), out);
        };
    }

    /** Refuses, before any link is made, a result that one invocation might not be able to write. */
    static void requireFits(Job job, JobPlan plan) {
        // The columns that say what became of a row are counted as two.
        long cells = plan.rows() * (plan.layout().columns().size() + 2);
        if (job.options().resultFormat() != ResultFormat.CSV && cells > MAX_EXCEL_CELLS) {
            throw Problem.tooLarge("The result would have over 100 million cells, which is too many for Excel."
                    + " Choose plain CSV, or divide the rows among several jobs.");
        }
    }

    void row(List<String> cells) throws IOException;

    ResultNotes finish() throws IOException;
}
