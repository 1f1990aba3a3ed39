package waypost.management.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns bytes into text, in the encoding that ICU finds. */
public final class TextDecoder {
    /** ICU tells the forms of Unicode apart by this many bytes at the start of a text. */
    public static final int HEAD_BYTES = 32;

    /** ICU gives this confidence to an encoding that it merely cannot rule out. */
    private static final int NO_EVIDENCE = 10;

    /** ICU gives UTF-16 this confidence for three NUL bytes, which any text may hold by accident. */
    private static final int STRAY_NULS = 40;

    private static final int CERTAIN = 100;

    /** The longest byte order mark. */
    private static final int MARK_BYTES = 4;

    private TextDecoder() {}

    /** The name of ICU's best match. Unicode ranks first, since other encodings hardly ever pass for it. */
    public static Optional<String> detect(byte[] sample) {
        // Given the whole sample, ICU lets a few damaged bytes outweigh a byte order mark.
        return matches(Arrays.copyOf(sample, Math.min(sample.length, MARK_BYTES)))
                .filter(match -> match.getConfidence() == CERTAIN)
                .map(CharsetMatch::getName)
                .filter(TextDecoder::isUnicode)
                .findFirst()
                .or(() -> matches(sample)
                        .filter(match -> match.getConfidence()
                                > (match.getName().startsWith("UTF-16") ? STRAY_NULS : NO_EVIDENCE))
                        .map(CharsetMatch::getName)
                        .min(Comparator.comparing(name -> !isUnicode(name))));
    }

    public static boolean isUnicode(String encoding) {
        return encoding.startsWith("UTF-");
    }

    /** For a file that must be Unicode: UTF-8, or the UTF-16 that Windows tools save. */
    public static BufferedReader unicode(InputStream bytes, CodingErrorAction onDamage) throws IOException {
        PushbackInputStream whole = new PushbackInputStream(bytes, HEAD_BYTES);
        byte[] head = whole.readNBytes(HEAD_BYTES);
        whole.unread(head);
        Charset charset = detect(head)
                .filter(TextDecoder::isUnicode)
                .map(Charset::forName)
                .orElse(UTF_8);
        return withoutByteOrderMark(
                new InputStreamReader(whole, charset.newDecoder().onMalformedInput(onDamage)));
    }

    /** A damaged character is read as U+FFFD. */
    public static BufferedReader reader(InputStream bytes, Charset charset) throws IOException {
        return withoutByteOrderMark(new InputStreamReader(bytes, charset));
    }

    private static Stream<CharsetMatch> matches(byte[] sample) {
        return Stream.of(new CharsetDetector().setText(sample).detectAll());
    }

    /** Java's decoders pass the mark on as a character. */
    private static BufferedReader withoutByteOrderMark(Reader decoded) throws IOException {
        BufferedReader text = new BufferedReader(decoded);
        text.mark(1);
        if (text.read() != '\ufeff') {
            text.reset();
        }
        return text;
    }
}
