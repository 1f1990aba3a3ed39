package waypost.management.text;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** The spelling in which the names of a file's columns are compared. */
public final class LooseName {
    private static final Pattern NOT_LETTER_OR_DIGIT =
            Pattern.compile("[^\\p{L}\\p{M}\\p{N}]|\\p{InCombiningDiacriticalMarks}");

    private LooseName() {}

    /** Without case, accents, spaces or punctuation: {@code Customer ID} is {@code customerid}. */
    public static String of(String name) {
        String decomposed = Normalizer.normalize(name, Normalizer.Form.NFKD);
        return NOT_LETTER_OR_DIGIT.matcher(decomposed).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
