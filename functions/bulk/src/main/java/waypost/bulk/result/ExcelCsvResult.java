package waypost.bulk.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import waypost.management.job.ResultNotes;
import waypost.management.text.CsvOutput;
import waypost.management.text.Formulas;

/** CSV that Excel opens with a double click, and shows as it was written. */
final class ExcelCsvResult implements ResultWriter {
    private static final String BYTE_ORDER_MARK = "\ufeff";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private final ExcelColumns columns;
    private final CsvOutput csv;

    ExcelCsvResult(ExcelColumns columns, OutputStream out) throws IOException {
        out.write(BYTE_ORDER_MARK.getBytes(UTF_8));
        this.columns = columns;
        csv = new CsvOutput(out, ExcelCsvResult::spell);
        csv.row(columns.header());
    }

    @Override
    public void row(List<String> cells) {
        csv.row(columns.values(cells));
    }

    @Override
    public ResultNotes finish() {
        csv.close();
        return ResultNotes.NONE;
    }

    private static String spell(Object value) {
        return switch (value) {
            case LocalDateTime time -> TIME.format(time);
            case Long count -> count.toString();
            default -> Formulas.keepAsText(value.toString());
        };
    }
}
