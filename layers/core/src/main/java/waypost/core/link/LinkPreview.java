package waypost.core.link;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/** What a chat app shows under a link, as its owner typed it. */
public record LinkPreview(
        @JsonProperty("title") @Nullable String title,
        @JsonProperty("description") @Nullable String description,
        @JsonProperty("imageUrl") @Nullable String imageUrl) {}
