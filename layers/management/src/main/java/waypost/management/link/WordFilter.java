package waypost.management.link;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The words that no code may be. A job pins the {@link #VERSION} that it began with, since its candidates must come out
 * the same on every run: to change a list, add a version and keep the old one.
 */
public final class WordFilter {
    public static final int VERSION = 1;

    /** Paths that Waypost uses, or that a brand's visitors would take for its own pages. */
    private static final Set<String> RESERVED = Set.of(
            "v1", "v2", "api", "admin", "console", "batch", "health", "report", "reports", "favicon", "robots",
            "sitemap", "waypost");

    /** English and romanised Hindi. A random code that contains one, in letters or look-alike digits, is skipped. */
    private static final List<String> RUDE = List.of(
            "anal", "anus", "arse", "bitch", "boob", "chod", "chut", "cock", "coon", "cum", "cunt", "dick", "dildo",
            "fag", "fuck", "fuk", "gand", "harami", "jizz", "kike", "kkk", "kutta", "kutti", "lauda", "loda", "lund",
            "nazi", "nigg", "paki", "penis", "piss", "porn", "pussy", "randi", "rape", "sex", "shit", "slut", "spic",
            "tits", "twat", "wank", "whore");

    private static final String DIGITS_AS_LETTERS = "oi2eas6tbg";

    private WordFilter() {}

    /** Whether a code, or a sender header, would stand where one of Waypost's own paths does or may. */
    public static boolean isReserved(String text) {
        return RESERVED.contains(text.toLowerCase(Locale.ROOT));
    }

    /** Whether a generated candidate is fit to send to a customer. */
    public static boolean allows(String candidate, int version) {
        if (version != VERSION) {
            throw new IllegalArgumentException("there is no word list of version " + version);
        }
        char[] letters = candidate.toLowerCase(Locale.ROOT).toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] >= '0' && letters[i] <= '9') {
                letters[i] = DIGITS_AS_LETTERS.charAt(letters[i] - '0');
            }
        }
        String reading = new String(letters);
        for (String word : RUDE) {
            if (reading.contains(word)) {
                return false;
            }
        }
        return !isReserved(candidate);
    }
}
