package waypost.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import javax.imageio.ImageIO;

/** Made-up logos, and a QR decoder that shares no code with Waypost's encoder. */
public final class Pictures {
    public static final int LOGO_COLOR = 0xe91e63;

    private Pictures() {}

    /** An oval on nothing, or on black where the format has no transparency. */
    public static byte[] logo(int width, int height, String format) {
        int type = format.equals("png") ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB;
        BufferedImage image = new BufferedImage(width, height, type);
        Graphics2D pen = image.createGraphics();
        pen.setColor(new Color(LOGO_COLOR));
        pen.fillOval(0, 0, width, height);
        return file(image, format);
    }

    /** Specks of every colour: the hardest logo to compress, and to read around. */
    public static byte[] noise(int side) {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, side, side, new Random(1).ints((long) side * side).toArray(), 0, side);
        return file(image, "png");
    }

    public static Map<String, String> upload(byte[] file) {
        return Map.of("image", Base64.getEncoder().encodeToString(file));
    }

    /** What ZBar reads in a PNG file: empty if nothing. Its callers are heavy tests, for which it is installed. */
    public static String scan(byte[] png) {
        try {
            Path file = Files.write(Files.createTempFile("qr", ".png"), png);
            try {
                Process zbar = new ProcessBuilder(
                                "zbarimg",
                                "--quiet",
                                "--raw",
                                "--nodbus",
                                "-Sdisable",
                                "-Sqrcode.enable",
                                file.toString())
                        .redirectErrorStream(true)
                        .start();
                return new String(zbar.getInputStream().readAllBytes(), UTF_8).strip();
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] file(BufferedImage image, String format) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, format, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }
}
