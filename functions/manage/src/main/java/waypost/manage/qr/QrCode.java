package waypost.manage.qr;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.zxing.qrcode.encoder.ByteMatrix;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import waypost.core.http.Problem;
import waypost.core.link.QrMarker;

/** A link's QR code, with enough error correction to survive print. Lengths are in modules, unless they say pixels. */
final class QrCode {
    /** The blank margin that scanners need. */
    private static final int QUIET_ZONE = 4;

    /** A scanner can restore 25% or 30% of a code, so most of that is left for creases and dirt. */
    private static final double MAX_COVER = 0.08;

    /** Keeps a long logo clear of the timing lines and the corners. */
    private static final double MAX_COVER_SIDE = 0.4;

    private static final int MIN_MODULE_PIXELS = 2;
    private static final int TRIAL_MODULE_PIXELS = 4;

    private final QrStyle style;
    private final ByteMatrix modules;
    private final int side;

    /** The modules that give way to the logo, if there is one. */
    private final Rectangle cover;

    private QrCode(ByteMatrix modules, QrStyle style) {
        this.style = style;
        this.modules = modules;
        side = modules.getWidth() + 2 * QUIET_ZONE;
        Picture logo = style.logo();
        cover = logo == null ? new Rectangle() : coverFor(logo);
    }

    /** The file. A code with a logo is read back first, and is tried with each mask before it is refused. */
    static byte[] draw(String shortUrl, QrStyle style) {
        String url = style.track() ? QrMarker.addTo(shortUrl) : shortUrl;
        QrCode code = style.logo() == null
                ? new QrCode(Modules.plain(url), style)
                : Modules.aroundLogo(url)
                        .map(modules -> new QrCode(modules, style))
                        .filter(candidate -> candidate.readsAs(url))
                        .findFirst()
                        .orElseThrow(() -> Problem.invalid(
                                "would_not_scan",
                                "logo",
                                "the code cannot be read with this logo on it; use a darker colour or a plainer logo"));
        return switch (style.format()) {
            case SVG -> code.svg().getBytes(UTF_8);
            case PNG -> code.png();
        };
    }

    private boolean readsAs(String url) {
        return picture(TRIAL_MODULE_PIXELS * side).scan().equals(Optional.of(url));
    }

    private String svg() {
        StringBuilder path = new StringBuilder();
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                if (isDark(x, y)) {
                    path.append('M').append(x).append(' ').append(y).append("h1v1h-1z");
                }
            }
        }
        Colors colors = style.colors();
        Picture logo = style.logo();
        return String.format(
                Locale.ROOT,
                """
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%1$d" viewBox="0 0 %2$d %2$d" shape-rendering="crispEdges">\
                <rect width="%2$d" height="%2$d" fill="%3$s"/><path fill="%4$s" d="%5$s"/>%6$s</svg>
                """,
                style.pixels(),
                side,
                Colors.hex(colors.light()),
                Colors.hex(colors.dark()),
                path,
                logo == null ? "" : svgImage(logo));
    }

    /** Print software knows only the older {@code xlink:href}. */
    private String svgImage(Picture logo) {
        Rectangle2D place = placeOf(logo, 1, 0);
        return String.format(
                Locale.ROOT,
                """
                <image xmlns:xlink="http://www.w3.org/1999/xlink" x="%.3f" y="%.3f" width="%.3f" height="%.3f" \
                xlink:href="data:image/png;base64,%s"/>""",
                place.getX(),
                place.getY(),
                place.getWidth(),
                place.getHeight(),
                Base64.getEncoder().encodeToString(logo.png()));
    }

    private byte[] png() {
        if (style.pixels() < MIN_MODULE_PIXELS * side) {
            throw Problem.invalid(
                    "would_not_scan",
                    "size",
                    "this link's code needs at least " + MIN_MODULE_PIXELS * side + " pixels");
        }
        return picture(style.pixels()).png();
    }

    /** Every module gets the same whole number of pixels, and what is left over widens the margin. */
    private Picture picture(int pixels) {
        int scale = pixels / side;
        int margin = (pixels - scale * side) / 2;
        Picture logo = style.logo();
        BufferedImage image = logo == null
                ? new BufferedImage(pixels, pixels, BufferedImage.TYPE_BYTE_BINARY, twoColors())
                : new BufferedImage(pixels, pixels, BufferedImage.TYPE_3BYTE_BGR);
        Graphics2D pen = image.createGraphics();
        pen.setColor(new Color(style.colors().light()));
        pen.fillRect(0, 0, pixels, pixels);
        pen.setColor(new Color(style.colors().dark()));
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                if (isDark(x, y)) {
                    pen.fillRect(margin + x * scale, margin + y * scale, scale, scale);
                }
            }
        }
        pen.dispose();
        if (logo != null) {
            logo.drawOn(image, placeOf(logo, scale, margin));
        }
        return new Picture(image);
    }

    private IndexColorModel twoColors() {
        int[] palette = {style.colors().dark(), style.colors().light()};
        return new IndexColorModel(1, 2, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
    }

    /** In the middle, and as near to the logo's shape as whole modules allow. */
    private Rectangle coverFor(Picture logo) {
        int width = modules.getWidth();
        double area = MAX_COVER * width * width;
        double aspect = (double) Math.max(logo.width(), logo.height()) / Math.min(logo.width(), logo.height());
        int longer = oddUpTo(Math.min(MAX_COVER_SIDE * width, Math.sqrt(area * aspect)));
        int shorter = Math.clamp(
                oddUpTo(Math.min(area / longer, longer / aspect + 2.5)), 3, Math.min(longer, Modules.FREE_BAND));
        int across = logo.width() >= logo.height() ? longer : shorter;
        int down = longer + shorter - across;
        return new Rectangle((side - across) / 2, (side - down) / 2, across, down);
    }

    private static int oddUpTo(double length) {
        return ((int) length - 1) | 1;
    }

    /** Keeps the logo's shape, and at least half a module of background around it. */
    private Rectangle2D placeOf(Picture logo, int modulePixels, int marginPixels) {
        double scale =
                modulePixels * Math.min((cover.width - 1.0) / logo.width(), (cover.height - 1.0) / logo.height());
        double middle = marginPixels + side * modulePixels / 2.0;
        double width = scale * logo.width();
        double height = scale * logo.height();
        return new Rectangle2D.Double(middle - width / 2, middle - height / 2, width, height);
    }

    private boolean isDark(int x, int y) {
        return Math.min(x, y) >= QUIET_ZONE
                && Math.max(x, y) < side - QUIET_ZONE
                && !cover.contains(x, y)
                && modules.get(x - QUIET_ZONE, y - QUIET_ZONE) == 1;
    }
}
