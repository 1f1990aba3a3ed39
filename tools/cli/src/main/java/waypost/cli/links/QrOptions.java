package waypost.cli.links;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.ApiCall;

/** How QR codes are drawn. */
final class QrOptions {
    @Option(names = "--size", paramLabel = "PIXELS", description = "128 to 4096. Default: 512.")
    private @Nullable Integer size;

    @Option(names = "--track", description = "Count scans apart from taps, under the channel qr.")
    private boolean track;

    @Option(names = "--color", paramLabel = "HEX", description = "A dark colour, such as 1a237e. Default: black.")
    private @Nullable String color;

    @Option(names = "--background", paramLabel = "HEX", description = "A light colour. Default: white.")
    private @Nullable String background;

    @Option(names = "--logo", description = "Put the brand's logo in the middle. See brand logo.")
    private boolean logo;

    ApiCall addTo(ApiCall call) {
        return call.query("size", size)
                .query("track", track ? true : null)
                .query("color", color)
                .query("background", background)
                .query("logo", logo ? true : null);
    }
}
