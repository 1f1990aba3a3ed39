package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Stored;

/** One row of a job's result. An export's rows have only cells. A {@code warning} is about a link that the row reused. */
public record RowResult(
        @JsonProperty("row") long row,
        @JsonProperty("cells") List<String> cells,
        @JsonProperty("shortUrl") @Nullable String shortUrl,
        @JsonProperty("error") @Nullable String error,
        @JsonProperty("variant") @Nullable String variant,
        @JsonProperty("warning") @Nullable String warning,
        @JsonProperty("firstLinkId") @Nullable String firstLinkId)
        implements Stored {

    public RowResult(long row, List<String> cells, @Nullable String shortUrl, @Nullable String error) {
        this(row, cells, shortUrl, error, null, null, null);
    }
    /** The values by which a recipient can be looked up. */
    public Stream<String> values() {
        return Stream.concat(cells.stream(), Stream.ofNullable(shortUrl));
    }
}
