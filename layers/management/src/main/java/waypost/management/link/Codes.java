package waypost.management.link;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import waypost.core.domain.Domain;
import waypost.core.http.Percent;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.link.TapPath;
import waypost.core.storage.Tokens;

/** The codes that a link may ask for. */
public final class Codes {
    public static final int GENERATED_LENGTH = 7;

    /** The local process serves these on every host. */
    private static final Set<String> OWN_FOLDERS = Set.of("v1", "console", "_files");

    private static final Pattern GENERATED = Pattern.compile("[A-Za-z0-9]{" + GENERATED_LENGTH + "}");

    private Codes() {}

    /** Unguessable candidates, without end. */
    public static Stream<Code> random() {
        return Stream.generate(() -> Tokens.random(GENERATED_LENGTH))
                .filter(text -> WordFilter.allows(text, WordFilter.VERSION))
                .map(Code::new);
    }

    /**
     * A code that another shortener handed out, as a file or a URL spells it. On a brand's domain it may be wide. Its link
     * must also pass {@link AddressCheck}.
     */
    public static Code imported(Domain domain, String text) {
        Code code = new Code(Percent.decode(text));
        if (domain.isShared() && !suitsSharedDomain(code)) {
            throw Problem.invalid(
                    "alias",
                    "the shared domain takes 8 to 64 letters, digits, '-' or '_'; import to a branded domain to keep this code");
        }
        String[] parts = code.text().split("/", 2);
        if (WordFilter.isReserved(code.text())
                || TapPath.isSiteFile(code)
                || (parts.length > 1 && OWN_FOLDERS.contains(parts[0].toLowerCase(Locale.ROOT)))) {
            throw Problem.invalid("alias_reserved", "alias", "'" + code + "' is reserved for Waypost's own use");
        }
        return code;
    }

    /** Whether only a brand's domain would take an imported code. */
    public static boolean needsOwnDomain(String text) {
        return Code.parse(Percent.decode(text))
                .filter(code -> !suitsSharedDomain(code) && !WordFilter.isReserved(code.text()))
                .isPresent();
    }

    /** The code, if Waypost could have generated it. */
    public static Optional<Code> asGenerated(String text) {
        return GENERATED.matcher(text).matches() && WordFilter.allows(text, WordFilter.VERSION)
                ? Optional.of(new Code(text))
                : Optional.empty();
    }

    private static boolean suitsSharedDomain(Code code) {
        return !code.isWide() && code.text().length() >= Code.MIN_CASE_BLIND_LENGTH;
    }

    public static Code alias(Domain domain, String text) {
        Code code = Code.parsePlain(text)
                .orElseThrow(() -> Problem.invalid(
                        "alias",
                        "use 1 to 64 letters, digits, '-' or '_', starting and ending with a letter or digit"));
        if (WordFilter.isReserved(text)) {
            throw Problem.invalid("alias_reserved", "alias", "'" + text + "' is reserved; choose another");
        }
        // Shorter codes on the shared domain are left to the generator.
        if (domain.isShared() && text.length() < Code.MIN_CASE_BLIND_LENGTH) {
            throw Problem.invalid(
                    "alias", "use at least " + Code.MIN_CASE_BLIND_LENGTH + " characters on the shared domain");
        }
        return code;
    }
}
