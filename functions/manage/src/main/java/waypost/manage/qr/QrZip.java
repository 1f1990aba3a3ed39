package waypost.manage.qr;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.management.api.Warning;

/** A zip of QR codes that is ready to download. */
public record QrZip(
        @JsonPropertyDescription("Gives the zip for an hour, with no key")
        String url,

        String fileName,
        @JsonPropertyDescription("The QR codes in it") int count,

        @JsonPropertyDescription("Set if more links may follow: ask again with it for the next zip") @Nullable
        String nextCursor,

        List<Warning> warnings) {}
