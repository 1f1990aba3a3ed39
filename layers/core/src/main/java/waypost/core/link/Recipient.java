package waypost.core.link;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * Whom a campaign's link was made for.
 *
 * @param key a keyed hash of the row's key cell, by which any later row knows the link for its own
 * @param variant the recipient's for good, if the campaign had a split
 * @param firstLinkId on a reminder's link, the same person's link in the first send
 * @param segments with a key, a hash of the segments that the manifest has, which shows a later row whether its own differ
 * @param asked with a key, a hash of the destination and values that it was made with, which tells a corrected row from an edited link
 */
public record Recipient(
        @JsonProperty("key") @Nullable String key,
        @JsonProperty("variant") @Nullable String variant,
        @JsonProperty("firstLinkId") @Nullable String firstLinkId,
        @JsonProperty("segments") @Nullable Integer segments,
        @JsonProperty("asked") @Nullable Integer asked) {

    public static final Recipient UNKNOWN = new Recipient(null, null, null, null, null);
}
