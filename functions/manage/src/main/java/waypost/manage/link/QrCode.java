package waypost.manage.link;

import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import javax.imageio.ImageIO;

/** A link's QR code, with enough error correction to survive print. */
final class QrCode {
    enum Format {
        SVG,
        PNG
    }

    /** The blank margin that scanners need, in modules. */
    private static final int QUIET_ZONE = 4;

    static final int DEFAULT_PIXELS = 512;
    static final int MIN_PIXELS = 128;
    static final int MAX_PIXELS = 4096;

    private final ByteMatrix modules;
    private final int side;

    QrCode(String url) {
        try {
            modules = Encoder.encode(url, ErrorCorrectionLevel.Q).getMatrix();
        } catch (WriterException e) {
            throw new IllegalStateException("a short URL always fits a QR code", e);
        }
        side = modules.getWidth() + 2 * QUIET_ZONE;
    }

    String svg(int pixels) {
        StringBuilder path = new StringBuilder();
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                if (isDark(x, y)) {
                    path.append('M').append(x).append(' ').append(y).append("h1v1h-1z");
                }
            }
        }
        return """
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%1$d" viewBox="0 0 %2$d %2$d" shape-rendering="crispEdges">\
                <rect width="%2$d" height="%2$d" fill="#fff"/><path d="%3$s"/></svg>
                """.formatted(pixels, side, path);
    }

    /** Every module gets the same whole number of pixels, and what is left over widens the margin. */
    byte[] png(int pixels) {
        int scale = pixels / side;
        int margin = (pixels - scale * side) / 2;
        BufferedImage image = new BufferedImage(pixels, pixels, BufferedImage.TYPE_BYTE_BINARY);
        int[] row = new int[pixels];
        for (int y = 0; y < pixels; y++) {
            int moduleY = Math.floorDiv(y - margin, scale);
            Arrays.setAll(row, x -> isDark(Math.floorDiv(x - margin, scale), moduleY) ? 0 : 1);
            image.getRaster().setPixels(0, y, pixels, 1, row);
        }
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", png);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return png.toByteArray();
    }

    private boolean isDark(int x, int y) {
        return Math.min(x, y) >= QUIET_ZONE
                && Math.max(x, y) < side - QUIET_ZONE
                && modules.get(x - QUIET_ZONE, y - QUIET_ZONE) == 1;
    }
}
