package waypost.bulk.sheet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.management.job.Finding;

/** The rows of one format, as they stand in the file. An {@link IOException} means that the file is damaged. */
interface RowSource {
    /** Null at the end. Blank rows are left out. */
    @Nullable
    Row next() throws IOException;

    /** What the format has to say of the rows so far. */
    default Map<Finding, Long> findings() {
        return Map.of();
    }

    default List<Row> take(int count) throws IOException {
        List<Row> rows = new ArrayList<>();
        for (Row row; rows.size() < count && (row = next()) != null; ) {
            rows.add(row);
        }
        return rows;
    }
}
