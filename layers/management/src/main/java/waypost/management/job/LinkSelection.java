package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which links an edit is for. A link must meet every condition that is given. */
public record LinkSelection(
        @JsonProperty("codes") @JsonPropertyDescription("Up to 1,000 short links, or codes of the shared domain")
        List<String> codes,

        @JsonProperty("tag") @Nullable String tag,
        @JsonProperty("folder") @Nullable String folder,

        @JsonProperty("host") @JsonPropertyDescription("A host that one of the link's destinations has") @Nullable
        String host,

        @JsonProperty("q") @JsonPropertyDescription("Words, as in the list of links") @Nullable
        String q,

        @JsonProperty("all")
        @JsonPropertyDescription("True for every link of the brand, with no other condition")
        @Nullable
        Boolean all) {
    public static final LinkSelection NONE = new LinkSelection(List.of(), null, null, null, null, null);

    public boolean hasFilter() {
        return tag != null || folder != null || host != null || q != null;
    }
}
