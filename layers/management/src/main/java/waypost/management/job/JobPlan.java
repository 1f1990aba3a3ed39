package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What reading a job's input found. It is stored once, so every run of a chunk sees the same rows and verdicts.
 *
 * @param folder where the chunks lie. Each reading has its own, since an upload can be replaced while it is read
 * @param links how many links the rows ask for
 */
public record JobPlan(
        @JsonProperty("folder") String folder,
        @JsonProperty("chunks") int chunks,
        @JsonProperty("rows") long rows,
        @JsonProperty("links") long links,
        @JsonProperty("layout") Layout layout) {
    /**
     * @param readAs how an upload was understood, in words
     * @param placeholders the column of each of a campaign's placeholders
     */
    public record Layout(
            @JsonProperty("columns") List<String> columns,
            @JsonProperty("readAs") @Nullable String readAs,
            @JsonProperty("placeholders") Map<String, Integer> placeholders,
            @JsonProperty("linkLength") @Nullable Integer linkLength,
            @JsonProperty("sms") @Nullable SmsEstimate sms) {
        public static Layout of(List<String> columns, @Nullable String readAs) {
            return new Layout(columns, readAs, Map.of(), null, null);
        }
    }
}
