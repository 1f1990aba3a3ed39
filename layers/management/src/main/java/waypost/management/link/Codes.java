package waypost.management.link;

import java.util.stream.Stream;
import waypost.core.domain.Domain;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.storage.Tokens;

/** The codes that a link may ask for. */
public final class Codes {
    public static final int GENERATED_LENGTH = 7;

    private Codes() {}

    /** Unguessable candidates, without end. */
    public static Stream<Code> random() {
        return Stream.generate(() -> Tokens.random(GENERATED_LENGTH))
                .filter(text -> WordFilter.allows(text, WordFilter.VERSION))
                .map(Code::new);
    }

    public static Code alias(Domain domain, String text) {
        Code code = new Code(text);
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
