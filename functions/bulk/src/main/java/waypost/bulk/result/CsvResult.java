package waypost.bulk.result;

import java.io.OutputStream;
import java.util.List;
import waypost.management.job.ResultNotes;
import waypost.management.text.CsvOutput;

/** A result for programs, such as an SMS gateway. */
final class CsvResult implements ResultWriter {
    private final CsvOutput csv;

    CsvResult(List<String> header, OutputStream out) {
        csv = new CsvOutput(out);
        csv.row(header);
    }

    @Override
    public void row(List<String> cells) {
        csv.row(cells);
    }

    @Override
    public ResultNotes finish() {
        csv.close();
        return ResultNotes.NONE;
    }
}
