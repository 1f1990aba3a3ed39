package waypost.manage.qr;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a request wants its QR codes drawn.
 *
 * @param track whether scans are counted apart from taps
 */
record QrStyle(
        Format format, int pixels, Colors colors, @Nullable Picture logo, boolean track) {
    static final int DEFAULT_PIXELS = 512;
    static final int MIN_PIXELS = 128;
    static final int MAX_PIXELS = 4096;

    enum Format {
        SVG("image/svg+xml"),
        PNG("image/png");

        final String mediaType;

        Format(String mediaType) {
            this.mediaType = mediaType;
        }

        String extension() {
            return "." + name().toLowerCase(Locale.ROOT);
        }
    }
}
