package waypost.manage.qr;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.Iterator;
import java.util.Locale;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import waypost.core.http.Problem;

/** A logo as a brand sends it. Only its pixels are kept, so nothing else in the file reaches a QR code. */
public record LogoUpload(
        @JsonPropertyDescription("A PNG or JPEG file in base64: at most 1 MB, and 16 to 4,096 pixels on each side")
        String image) {
    static final int MAX_BODY_BYTES = 1536 * 1024;

    private static final int MAX_FILE_BYTES = 1024 * 1024;
    private static final int MIN_PIXELS = 16;
    private static final int MAX_PIXELS = 4096;
    private static final int KEPT_PIXELS = 512;
    private static final int MAX_KEPT_BYTES = 128 * 1024;
    private static final Set<String> FORMATS = Set.of("png", "jpeg");

    /** Small enough for an item, and for every SVG to carry. */
    Picture toPicture() {
        Picture logo = new Picture(decode(file())).within(KEPT_PIXELS);
        if (logo.scan().isPresent()) {
            throw Problem.invalid("would_not_scan", "image", "it holds a QR code, which scanners could read instead");
        }
        while (logo.png().length > MAX_KEPT_BYTES) {
            logo = logo.within(Math.max(logo.width(), logo.height()) * 3 / 4);
        }
        return logo;
    }

    private byte[] file() {
        byte[] file;
        try {
            file = Base64.getDecoder().decode(image.replaceAll("\\s", ""));
        } catch (IllegalArgumentException notBase64) {
            throw Problem.invalid("image", "give the file itself, in base64; Waypost fetches no address");
        }
        if (file.length > MAX_FILE_BYTES) {
            throw Problem.invalid("image", "use a file of at most 1 MB");
        }
        return file;
    }

    private static BufferedImage decode(byte[] file) {
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            ImageReader reader = readers.hasNext() ? readers.next() : null;
            if (reader == null || !FORMATS.contains(reader.getFormatName().toLowerCase(Locale.ROOT))) {
                throw Problem.invalid("image", "use a PNG or JPEG file");
            }
            try {
                reader.setInput(in, true, true);
                return read(reader);
            } finally {
                reader.dispose();
            }
        } catch (Problem refusal) {
            throw refusal;
        } catch (IOException | RuntimeException damaged) {
            // The JDK's decoders throw all kinds of exception at a damaged file.
            throw Problem.invalid("image", "the file is damaged; save it again as a PNG");
        }
    }

    /** The size is checked before any pixel is unpacked, and a large image is thinned as it is read. */
    private static BufferedImage read(ImageReader reader) throws IOException {
        int longer = Math.max(reader.getWidth(0), reader.getHeight(0));
        if (Math.min(reader.getWidth(0), reader.getHeight(0)) < MIN_PIXELS || longer > MAX_PIXELS) {
            throw Problem.invalid("image", "use 16 to 4,096 pixels on each side");
        }
        var thinned = reader.getDefaultReadParam();
        int step = Math.max(1, longer / (2 * KEPT_PIXELS));
        thinned.setSourceSubsampling(step, step, 0, 0);
        return reader.read(0, thinned);
    }
}
