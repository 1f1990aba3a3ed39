package waypost.claim;

import java.util.stream.Stream;
import waypost.http.Problem;
import waypost.link.Code;
import waypost.link.Domain;
import waypost.token.Tokens;

/** The codes that a link may ask for. */
public final class Codes {
    public static final int GENERATED_LENGTH = 7;

    private Codes() {}

    /** Unguessable candidates, without end. */
    public static Stream<Code> random() {
        return Stream.generate(() -> Tokens.random(GENERATED_LENGTH))
                .filter(text -> Words.allows(text, Words.VERSION))
                .map(Code::new);
    }

    public static Code alias(Domain domain, String text) {
        Code code = new Code(text);
        if (Words.isReserved(text)) {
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
