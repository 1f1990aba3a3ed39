package waypost.manage.qr;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.ReaderException;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** Pixels: a logo, or a drawn QR code. It is for one thread. */
final class Picture {
    private final BufferedImage image;
    private byte @Nullable [] png;

    Picture(BufferedImage image) {
        this.image = image;
    }

    /** Reads what {@link #png} wrote. */
    static Picture ofPng(byte[] png) {
        try {
            Picture picture = new Picture(ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png))));
            picture.png = png;
            return picture;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int width() {
        return image.getWidth();
    }

    int height() {
        return image.getHeight();
    }

    byte[] png() {
        if (png == null) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
                ImageIO.write(image, "png", out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            png = bytes.toByteArray();
        }
        return png;
    }

    /** No longer than this on either side. It shrinks by half at most in a step, since a larger step would skip pixels. */
    Picture within(int side) {
        int longer = Math.max(width(), height());
        double scale = Math.clamp((double) side / longer, 0.5, 1);
        BufferedImage smaller = new BufferedImage(
                Math.max(1, (int) Math.round(width() * scale)),
                Math.max(1, (int) Math.round(height() * scale)),
                BufferedImage.TYPE_INT_ARGB);
        paint(smaller, new Rectangle2D.Double(0, 0, smaller.getWidth(), smaller.getHeight()));
        return longer > 2 * side ? new Picture(smaller).within(side) : new Picture(smaller);
    }

    void drawOn(BufferedImage canvas, Rectangle2D place) {
        within((int) Math.ceil(Math.max(place.getWidth(), place.getHeight()))).paint(canvas, place);
    }

    /** The text of a QR code in the picture, as a scanner would find it on white paper. */
    Optional<String> scan() {
        int margin = 8;
        int width = width() + 2 * margin;
        int height = height() + 2 * margin;
        BufferedImage paper = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = paper.createGraphics();
        pen.setColor(Color.WHITE);
        pen.fillRect(0, 0, width, height);
        pen.drawImage(image, margin, margin, null);
        pen.dispose();
        RGBLuminanceSource grey =
                new RGBLuminanceSource(width, height, paper.getRGB(0, 0, width, height, null, 0, width));
        try {
            return Optional.of(new QRCodeReader()
                    .decode(new BinaryBitmap(new HybridBinarizer(grey)), Map.of(DecodeHintType.TRY_HARDER, true))
                    .getText());
        } catch (ReaderException none) {
            return Optional.empty();
        }
    }

    private void paint(BufferedImage canvas, Rectangle2D place) {
        AffineTransform onto = AffineTransform.getTranslateInstance(place.getX(), place.getY());
        onto.scale(place.getWidth() / width(), place.getHeight() / height());
        Graphics2D pen = canvas.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        pen.drawImage(image, onto, null);
        pen.dispose();
    }
}
