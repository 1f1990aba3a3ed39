package waypost.bulk.result;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import waypost.management.job.ResultNotes;

/** A workbook, in flat memory: its texts are inline and not shared, and its rows are written a batch at a time. */
final class XlsxResult implements ResultWriter {

    private static final int BATCH_ROWS = 250;
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int FAST_COMPRESSION = 2;
    private static final int TIME_WIDTH = 20;
    private static final int MIN_WIDTH = 10;
    private static final int MAX_WIDTH = 50;

    private final ExcelColumns columns;
    private final OutputStream out;
    private final Workbook workbook;
    private final int[] widths;
    private Worksheet sheet;
    private int sheets;
    private int nextRow;
    private int firstUnwritten;
    private long cutCells;

    XlsxResult(ExcelColumns columns, OutputStream out) {
        this.columns = columns;
        this.out = new BufferedOutputStream(out, BUFFER_BYTES);
        widths = new int[columns.header().size()];
        workbook = new Workbook(this.out, "Waypost", null);
        workbook.setCompressionLevel(FAST_COMPRESSION);
        sheet = workbook.newWorksheet(nextSheetName());
        addHeader();
    }

    @Override
    public void row(List<String> cells) throws IOException {
        if (nextRow == Worksheet.MAX_ROWS) {
            writeBatch();
            sheet.finish();
            sheet = workbook.newWorksheet(nextSheetName());
            addHeader();
        }
        add(columns.values(cells));
        if (nextRow - firstUnwritten == BATCH_ROWS) {
            writeBatch();
        }
    }

    @Override
    public ResultNotes finish() throws IOException {
        writeBatch();
        workbook.finish();
        out.flush();
        return new ResultNotes(sheets, cutCells);
    }

    private String nextSheetName() {
        return "Sheet" + ++sheets;
    }

    private void addHeader() {
        nextRow = 0;
        add(columns.header());
        sheet.range(0, 0, 0, widths.length - 1).style().bold().set();
        sheet.freezePane(0, 1);
        firstUnwritten = 1;
    }

    private void add(List<?> values) {
        for (int column = 0; column < values.size(); column++) {
            switch (values.get(column)) {
                case LocalDateTime time -> sheet.value(nextRow, column, time);
                case Long count -> sheet.value(nextRow, column, count);
                case Object text -> addText(column, columns.inWorkbook(text.toString()));
            }
        }
        nextRow++;
    }

    private void addText(int column, String text) {
        if (!text.isEmpty()) {
            String fitting = CellText.cut(text);
            cutCells += fitting.length() < text.length() ? 1 : 0;
            widths[column] = Math.max(widths[column], fitting.length());
            sheet.inlineString(nextRow, column, CellText.escape(fitting));
        }
    }

    /** A sheet's widths go out with its first batch. The text format keeps a cell text when someone edits it. */
    private void writeBatch() throws IOException {
        for (int column = 0; column < widths.length; column++) {
            ExcelColumns.Kind kind = columns.kind(column);
            sheet.width(
                    column,
                    kind == ExcelColumns.Kind.TIME
                            ? TIME_WIDTH
                            : Math.clamp(widths[column] + 2L, MIN_WIDTH, MAX_WIDTH));
            if (nextRow > firstUnwritten) {
                String format = switch (kind) {
                    case TEXT -> "@";
                    case COUNT -> "0";
                    case TIME -> "yyyy-mm-dd hh:mm:ss";
                };
                sheet.range(firstUnwritten, column, nextRow - 1, column)
                        .style()
                        .format(format)
                        .set();
            }
        }
        sheet.flush();
        firstUnwritten = nextRow;
    }
}
