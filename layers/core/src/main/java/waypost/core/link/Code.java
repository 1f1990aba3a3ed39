package waypost.core.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Percent;
import waypost.core.http.Problem;

/**
 * The last part of a short link, as its owner spelled it. A plain code is what Waypost generates and what an alias may be.
 * A wide one, such as {@code menu.pdf}, {@code 2026/review} or {@code दिवाली}, comes only from an import.
 *
 * <p>Plain codes of under eight characters match exactly, and all others in any letter case; equality follows that.
 */
public record Code(@JsonValue String text) {
    public static final int MAX_LENGTH = 64;
    public static final int MAX_WIDE_BYTES = 255;
    public static final int MIN_CASE_BLIND_LENGTH = 8;

    /** What a wide code may hold besides words and emoji. Each stands for itself in a path, and separates no stored key. */
    private static final String PUNCTUATION = "-_./~+@&=,!()";

    private static final int NON_JOINER = 0x200C;
    private static final int JOINER = 0x200D;
    private static final int REPLACEMENT = 0xFFFD;

    /** Keyboards and files differ in how they compose an accent or a nukta, so the text is kept in one normal form. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Code {
        if (!isPlain(text)) {
            text = composed(text);
            String fault = faultOf(text);
            if (fault != null) {
                throw Problem.invalid("alias", fault);
            }
        }
    }

    public static Optional<Code> parse(String text) {
        return isPlain(text) || faultOf(composed(text)) == null ? Optional.of(new Code(text)) : Optional.empty();
    }

    public static Optional<Code> parsePlain(String text) {
        return isPlain(text) ? Optional.of(new Code(text)) : Optional.empty();
    }

    public boolean isWide() {
        return !isPlain(text);
    }

    public boolean isCaseBlind() {
        return text.length() >= MIN_CASE_BLIND_LENGTH || isWide();
    }

    /** The one spelling under which every match of this code is stored and counted. */
    public String folded() {
        return isCaseBlind() ? lowered(text) : text;
    }

    /** As it stands in a URL, which has only ASCII. */
    public String inUrl() {
        return Percent.encode(text, c -> c < 0x80);
    }

    /** Whether a code may end so. A tap's path is read without any other character at its end. */
    static boolean mayEndIn(int c) {
        return c == '-' || c == '_' || isOfWord(c) || isOfEmoji(c);
    }

    static boolean isOfWord(int c) {
        return Character.isLetterOrDigit(c)
                || switch (Character.getType(c)) {
                    case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK -> !isEmojiStyle(c);
                    default -> false;
                };
    }

    static boolean isAlphanumeric(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    }

    private static boolean isOfEmoji(int c) {
        return c >= 0x80 && c != JOINER && c != REPLACEMENT && (Character.isEmoji(c) || Character.isEmojiComponent(c));
    }

    private static boolean isEmojiStyle(int c) {
        return c == 0xFE0F;
    }

    private static boolean isPlain(String text) {
        int last = text.length() - 1;
        for (int i = 0; i <= last; i++) {
            char c = text.charAt(i);
            if (!isAlphanumeric(c) && !((c == '-' || c == '_') && i > 0 && i < last)) {
                return false;
            }
        }
        return last >= 0 && last < MAX_LENGTH;
    }

    /** Why a text can be no code at all, or null. */
    private static @Nullable String faultOf(String text) {
        if (text.isEmpty() || isTooLong(text) || isTooLong(lowered(text))) {
            return "use 1 to " + MAX_WIDE_BYTES + " bytes";
        }
        for (int c : text.codePoints().toArray()) {
            if (!mayEndIn(c) && PUNCTUATION.indexOf(c) < 0 && c != JOINER && c != NON_JOINER) {
                return "it holds " + named(c) + "; use letters, digits, emoji and " + PUNCTUATION;
            }
        }
        if (text.startsWith("/") || text.contains("//") || text.startsWith(".") || text.contains("/.")) {
            return "a part of it is empty or starts with '.'";
        }
        int last = text.codePointBefore(text.length());
        return mayEndIn(last) ? null : "it ends in " + named(last) + ", which a tap ignores; leave that out";
    }

    private static boolean isTooLong(String text) {
        return text.getBytes(UTF_8).length > MAX_WIDE_BYTES;
    }

    private static String named(int c) {
        return c >= ' ' && c < 0x7f ? "'" + (char) c + "'" : "U+%04X".formatted(c);
    }

    private static String lowered(String text) {
        return composed(text.toLowerCase(Locale.ROOT));
    }

    private static String composed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return Normalizer.normalize(text, Normalizer.Form.NFC);
            }
        }
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Code code && folded().equals(code.folded());
    }

    @Override
    public int hashCode() {
        return folded().hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
