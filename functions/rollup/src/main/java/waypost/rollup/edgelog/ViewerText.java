package waypost.rollup.edgelog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Hosts;
import waypost.core.http.Percent;

/** Cleans and bounds the values that a viewer controls. None can make a line unreadable: that would hide a click. */
final class ViewerText {
    private static final int MAX_AGENT_LENGTH = 512;
    private static final int MAX_CITY_LENGTH = 64;
    private static final int MAX_HOST_LENGTH = 100;
    private static final int MAX_UTM_LENGTH = 200;
    private static final int MAX_VARIANT_LENGTH = 32;

    private ViewerText() {}

    static String agent(String logged) {
        return printable(Percent.decode(logged), MAX_AGENT_LENGTH);
    }

    /** Only the host is kept, since a page's path and query can name a person. */
    static @Nullable String referrerHost(@Nullable String logged) {
        int slashes = logged == null ? -1 : logged.indexOf("://");
        if (logged == null || slashes < 0) {
            return null;
        }
        int end = slashes + 3;
        while (end < logged.length() && "/?".indexOf(logged.charAt(end)) < 0) {
            end++;
        }
        String authority = logged.substring(slashes + 3, end);
        String host = authority.substring(authority.lastIndexOf('@') + 1).split(":", 2)[0];
        boolean valid = host.length() <= MAX_HOST_LENGTH && all(host, c -> isNameCharacter(c) || c == '.');
        return valid ? Hosts.withoutFinalDot(host.toLowerCase(Locale.ROOT)) : null;
    }

    static @Nullable String country(@Nullable String logged) {
        return logged != null && logged.length() == 2 && all(logged, c -> c >= 'A' && c <= 'Z') ? logged : null;
    }

    static @Nullable String city(@Nullable String hex) {
        if (hex == null || !all(hex, HexFormat::isHexDigit)) {
            return null;
        }
        // CloudFront cuts a long value, perhaps within a byte.
        String city =
                printable(new String(HexFormat.of().parseHex(hex, 0, hex.length() / 2 * 2), UTF_8), MAX_CITY_LENGTH);
        return city.isEmpty() ? null : city;
    }

    static @Nullable String variant(@Nullable String logged) {
        return logged != null && logged.length() <= MAX_VARIANT_LENGTH && all(logged, ViewerText::isNameCharacter)
                ? logged
                : null;
    }

    /** The edge function has undone the URL's escapes, and cut the value to so many bytes, perhaps within a character. */
    static @Nullable String utmValue(@Nullable String base64) {
        if (base64 == null || !all(base64, ViewerText::isNameCharacter)) {
            return null;
        }
        // One character left over holds less than a byte.
        String whole = base64.length() % 4 == 1 ? base64.substring(0, base64.length() - 1) : base64;
        String text = new String(Base64.getUrlDecoder().decode(whole), UTF_8);
        String value = printable(text.endsWith("\uFFFD") ? text.substring(0, text.length() - 1) : text, MAX_UTM_LENGTH);
        return value.isEmpty() ? null : value;
    }

    static boolean isDigits(String text) {
        return all(text, c -> c >= '0' && c <= '9');
    }

    /** Whether the text is not empty, and has only such characters. */
    static boolean all(String text, IntPredicate allowed) {
        for (int i = 0; i < text.length(); i++) {
            if (!allowed.test(text.charAt(i))) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    private static boolean isNameCharacter(int c) {
        return (c < 0x80 && Character.isLetterOrDigit(c)) || c == '-' || c == '_';
    }

    private static String printable(String text, int maxLength) {
        if (text.length() <= maxLength && all(text, c -> c >= ' ' && c < 0x7f)) {
            return text.strip();
        }
        StringBuilder kept = new StringBuilder();
        text.codePoints()
                .filter(c -> !Character.isISOControl(c) && Character.getType(c) != Character.SURROGATE)
                .limit(maxLength)
                .forEach(kept::appendCodePoint);
        return kept.toString().strip();
    }
}
