package waypost.core.link;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/** Where a link leads in the brand's apps. */
public record AppTargets(
        @JsonProperty("android") @Nullable AndroidApp android,
        @JsonProperty("ios") @Nullable IosApp ios) {
    public record AndroidApp(
            @JsonProperty("url") String url,
            @JsonProperty("package") String packageName) {}

    public record IosApp(
            @JsonProperty("url") String url,
            @JsonProperty("storeUrl") @Nullable String storeUrl) {}
}
