package waypost.core.link;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;

/**
 * A reading of a tap's path: {@code /{code}} or {@code /{SENDER}/{code}}. The redirect and the rollup both read paths here, so
 * a tap is counted on the link that answered it.
 */
public record TapPath(@Nullable String sender, Code code) {
    /** Programs ask every host for these, and are owed the domain's own answer. */
    private static final Set<String> SITE_FILES = Set.of("robots.txt", "favicon.ico");

    /** The reading with a plain code. Forgives what sentences leave stuck to a link: full stops, brackets, slashes, a danda. */
    public static Optional<TapPath> parse(String decodedPath) {
        String[] parts = upToLast(decodedPath, Character::isLetterOrDigit).split("/", 4);
        if (parts.length < 2 || parts.length > 3 || !parts[0].isEmpty()) {
            return Optional.empty();
        }
        String sender = parts.length == 3 && !parts[1].isEmpty() ? parts[1] : null;
        return Code.parsePlain(parts[parts.length - 1]).map(code -> new TapPath(sender, code));
    }

    /**
     * Each way to read a path, in the order in which they are tried. The address of a plain code has that code first, with
     * or without a sender header or a full stop, so it costs one read. Only a brand's domain has further readings.
     */
    public static List<TapPath> readings(Domain domain, String decodedPath) {
        Optional<TapPath> plain = parse(decodedPath);
        if (domain.isShared()) {
            return plain.map(List::of).orElse(List.of());
        }
        List<TapPath> readings = new ArrayList<>(2);
        // Longest first: "sale-" and "sale🎉" are links of their own if they exist, and otherwise "sale".
        String whole = upToLast(decodedPath, Code::mayEndIn);
        String words = upToLast(decodedPath, Code::isOfWord);
        String letters = upToLast(decodedPath, Character::isLetterOrDigit);
        if (!whole.equals(words)) {
            wide(whole).ifPresent(readings::add);
        }
        if (!words.equals(letters)) {
            wide(words).ifPresent(readings::add);
        }
        plain.ifPresent(readings::add);
        if (words.equals(letters)) {
            wide(words).ifPresent(readings::add);
        }
        plain.flatMap(TapPath::inLowerCase).ifPresent(readings::add);
        return readings;
    }

    public static boolean isSiteFile(Code code) {
        return SITE_FILES.contains(code.folded());
    }

    /** A phone's keyboard makes the first letter a capital, and a poster may have only capitals. */
    private Optional<TapPath> inLowerCase() {
        Code lower = new Code(code.text().toLowerCase(Locale.ROOT));
        return lower.equals(code) ? Optional.empty() : Optional.of(new TapPath(sender, lower));
    }

    private static Optional<TapPath> wide(String path) {
        return Optional.of(path)
                .filter(text -> text.startsWith("/"))
                .flatMap(text -> Code.parse(text.substring(1)))
                .filter(code -> code.isWide() && !isSiteFile(code))
                .map(code -> new TapPath(null, code));
    }

    private static String upToLast(String path, IntPredicate wanted) {
        // API Gateway cuts a path at a decoded question mark, and the edge log does not.
        int end = path.indexOf('?');
        end = end < 0 ? path.length() : end;
        while (end > 0 && !wanted.test(path.codePointBefore(end))) {
            end -= Character.charCount(path.codePointBefore(end));
        }
        return path.substring(0, end);
    }
}
