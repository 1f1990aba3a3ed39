package waypost.manage.qr;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** A brand's logo as Waypost keeps it. Every field is null if the brand has none. */
public record LogoView(
        @JsonPropertyDescription("A PNG file in base64") @Nullable
        String image,

        @Nullable Integer width,
        @Nullable Integer height) {
    static final LogoView NONE = new LogoView(null, null, null);
}
