package waypost.core.link;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;

/** Where a link leads in the brand's apps. */
public record AppTargets(
        @JsonProperty("android") @Nullable AndroidApp android,
        @JsonProperty("ios") @Nullable IosApp ios) {
    /** As they are written, without a link's values. */
    public Stream<Destination> destinations() {
        return Stream.of(
                        Stream.ofNullable(android).map(AndroidApp::url),
                        Stream.ofNullable(ios).map(IosApp::url),
                        Stream.ofNullable(ios == null ? null : ios.storeUrl()))
                .flatMap(urls -> urls.map(Destination::new));
    }

    public record AndroidApp(
            @JsonProperty("url") String url,
            @JsonProperty("package") String packageName) {}

    public record IosApp(
            @JsonProperty("url") String url,
            @JsonProperty("storeUrl") @Nullable String storeUrl) {}
}
