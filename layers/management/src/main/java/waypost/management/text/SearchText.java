package waypost.management.text;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** The spelling in which a search compares text. */
public final class SearchText {
    /** Not every mark: the vowel signs of Indian scripts are marks too, and make another word. */
    private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}");

    /** Letters whose stroke Unicode does not take apart, and their plain forms. */
    private static final String STROKED = "øłđħ";

    private static final String PLAIN = "oldh";

    private SearchText() {}

    /** Without case or accents: {@code Café} is {@code cafe}, and {@code Straße} is {@code strasse}. */
    public static String of(String text) {
        if (text.chars().allMatch(c -> c < 128)) {
            return text.toLowerCase(Locale.ROOT);
        }
        String bare =
                ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("");
        String folded = withoutCase(bare).replace("ß", "ss");
        for (int i = 0; i < STROKED.length(); i++) {
            folded = folded.replace(STROKED.charAt(i), PLAIN.charAt(i));
        }
        return Normalizer.normalize(folded, Normalizer.Form.NFC);
    }

    /** The same for any two texts that {@link String#equalsIgnoreCase} takes for equal. */
    public static String withoutCase(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        text.codePoints().forEach(c -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
        return folded.toString();
    }
}
