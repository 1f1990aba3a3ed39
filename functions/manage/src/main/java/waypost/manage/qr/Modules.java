package waypost.manage.qr;

import com.google.zxing.EncodeHintType;
import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;
import com.google.zxing.qrcode.encoder.QRCode;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.core.http.Problem;

/**
 * Encodes a URL as a QR code's squares. Error correction does not restore the marks by which a scanner aligns itself, and
 * versions 7 to 13 and 21 to 27 have one in the middle. A code with a logo therefore has a version up to 6, or from 14 to 20.
 */
final class Modules {
    /** The rows, or the columns, in the middle of those versions that hold no such mark. */
    static final int FREE_BAND = 15;

    private static final int LAST_SMALL_VERSION = 6;
    private static final int FIRST_LARGE_VERSION = 14;
    private static final int LAST_LARGE_VERSION = 20;

    private Modules() {}

    static ByteMatrix plain(String url) {
        return encode(url, ErrorCorrectionLevel.Q, Map.of()).getMatrix();
    }

    /** One code under each mask, the best first. */
    static Stream<ByteMatrix> aroundLogo(String url) {
        QRCode best = withFreeMiddle(url);
        Stream<ByteMatrix> others = IntStream.range(0, QRCode.NUM_MASK_PATTERNS)
                .filter(mask -> mask != best.getMaskPattern())
                .mapToObj(mask ->
                        Map.of(EncodeHintType.QR_VERSION, versionOf(best), EncodeHintType.QR_MASK_PATTERN, mask))
                .map(hints -> encode(url, best.getECLevel(), hints).getMatrix());
        return Stream.concat(Stream.of(best.getMatrix()), others);
    }

    private static QRCode withFreeMiddle(String url) {
        QRCode sturdy = encode(url, ErrorCorrectionLevel.H, Map.of());
        if (versionOf(sturdy) <= LAST_SMALL_VERSION) {
            return sturdy;
        } else if (versionOf(sturdy) > LAST_LARGE_VERSION) {
            throw Problem.invalid(
                    "would_not_scan", "logo", "the link is so long that a logo would cover a mark that scanners need");
        }
        QRCode smaller = encode(url, ErrorCorrectionLevel.Q, Map.of());
        return versionOf(smaller) <= LAST_SMALL_VERSION
                ? smaller
                : encode(
                        url,
                        ErrorCorrectionLevel.H,
                        Map.of(EncodeHintType.QR_VERSION, Math.max(FIRST_LARGE_VERSION, versionOf(sturdy))));
    }

    private static int versionOf(QRCode code) {
        return code.getVersion().getVersionNumber();
    }

    private static QRCode encode(String url, ErrorCorrectionLevel level, Map<EncodeHintType, ?> hints) {
        try {
            return Encoder.encode(url, level, hints);
        } catch (WriterException e) {
            throw new IllegalStateException("a short URL always fits a QR code", e);
        }
    }
}
