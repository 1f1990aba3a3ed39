package waypost.bulk.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells a text's encoding from its bytes, and refuses to guess among the code pages. */
final class Encodings {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
    private static final int HEAD_BYTES = 4096;

    private long wellFormed;
    private long malformed;
    private long unlikeWestern;

    private Encodings() {}

    /** May read to the end, since the first accent can be in the last row. A byte-order mark outranks the owner. */
    static Charset of(InputStream text, @Nullable Charset stated) throws IOException {
        byte[] head = text.readNBytes(HEAD_BYTES);
        Charset marked = byMark(HexFormat.of().formatHex(head, 0, Math.min(head.length, 4)));
        if (marked != null || stated != null) {
            return requireNonNullElse(marked, stated);
        }
        long zerosAtEven = zeros(head, 0);
        long zerosAtOdd = zeros(head, 1);
        if (Math.abs(zerosAtEven - zerosAtOdd) * 8 > head.length) {
            return zerosAtOdd > zerosAtEven ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
        }
        return new Encodings().survey(new SequenceInputStream(new ByteArrayInputStream(head), text));
    }

    private static @Nullable Charset byMark(String hex) {
        if (hex.startsWith("efbbbf")) {
            return UTF_8;
        } else if (hex.equals("fffe0000") || hex.equals("0000feff")) {
            return StandardCharsets.UTF_32;
        }
        return hex.startsWith("fffe") || hex.startsWith("feff") ? StandardCharsets.UTF_16 : null;
    }

    private static long zeros(byte[] head, int parity) {
        return IntStream.range(0, head.length)
                .filter(i -> i % 2 == parity && head[i] == 0)
                .count();
    }

    private Charset survey(InputStream text) throws IOException {
        CharsetDecoder utf8 = UTF_8.newDecoder();
        ByteBuffer bytes = ByteBuffer.allocate(64 * 1024);
        CharBuffer chars = CharBuffer.allocate(bytes.capacity());
        for (boolean last = false; !last; bytes.compact()) {
            int count = text.readNBytes(bytes.array(), bytes.position(), bytes.remaining());
            last = count < bytes.remaining();
            bytes.position(bytes.position() + count).flip();
            CoderResult result = utf8.decode(bytes, chars, last);
            while (result.isError()) {
                malformed++;
                unlikeWestern += isUnlikeWestern(bytes) ? 1 : 0;
                bytes.position(bytes.position() + result.length());
                result = utf8.decode(bytes, chars, last);
            }
            for (int i = 0; i < chars.position(); i++) {
                wellFormed += chars.get(i) > 0x7f ? 1 : 0;
            }
            chars.clear();
        }
        if (wellFormed >= malformed) {
            // Any broken character becomes its row's error.
            return UTF_8;
        }
        // A pair of Windows-1252 letters is now and then valid UTF-8 by chance.
        if (wellFormed * 50 > malformed || unlikeWestern * 4 > malformed) {
            throw Refusals.unreadable("The text is neither UTF-8, UTF-16 nor Windows-1252. Save it as \"CSV UTF-8\","
                    + " or name its encoding when you create the job, such as \"encoding\": \"windows-1251\".");
        }
        return WINDOWS_1252;
    }

    /** Other scripts have runs of high bytes, and the Mac's and DOS's accents lie where Windows has rare signs. */
    private static boolean isUnlikeWestern(ByteBuffer bytes) {
        int at = bytes.position();
        boolean run = at + 2 < bytes.limit() && bytes.get(at + 1) < 0 && bytes.get(at + 2) < 0;
        int code = bytes.get(at) & 0xff;
        boolean rareSign =
                (code > 0x80 && code <= 0x90 && code != 0x85 && code != 0x8a) || code == 0x9d || code == 0x9f;
        return run || rareSign;
    }
}
