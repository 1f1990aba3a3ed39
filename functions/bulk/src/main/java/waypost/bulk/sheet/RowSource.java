package waypost.bulk.sheet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one format, as they stand in the file. An {@link IOException} means that the file is damaged. */
interface RowSource {
    /** Null at the end. Blank rows are left out. */
    @Nullable
    Row next() throws IOException;

    default List<Row> take(int count) throws IOException {
        List<Row> rows = new ArrayList<>();
        for (Row row; rows.size() < count && (row = next()) != null; ) {
            rows.add(row);
        }
        return rows;
    }
}
