package waypost.rollup.edgelog;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import waypost.core.routing.Utm;

/**
 * What the viewer-response function logged: {@code v1.VARIANT}, or
 * {@code v2.VARIANT.RULE.SOURCE.MEDIUM.CAMPAIGN.TERM.CONTENT[.PAGE]}, where any part may be empty.
 *
 * @param rule the rule that matched, counted from 1
 * @param utm the values in the address to which the viewer was sent
 * @param page what the link answered with in place of a redirect
 */
public record ResponseNote(
        @Nullable String variant, @Nullable Integer rule, Utm utm, Page page) {
    public enum Page {
        NONE,
        APP,
        PREVIEW
    }

    private static final int PARTS = 9;
    private static final ResponseNote NONE = new ResponseNote(null, null, Utm.NONE, Page.NONE);

    static ResponseNote read(@Nullable String logged) {
        if (logged == null) {
            return NONE;
        }
        if (logged.startsWith("v1.")) {
            return new ResponseNote(ViewerText.variant(logged.substring(3)), null, Utm.NONE, Page.NONE);
        }
        if (!logged.startsWith("v2.")) {
            return NONE;
        }
        @Nullable String[] parts = Arrays.copyOf(logged.split("\\."), PARTS);
        return new ResponseNote(
                ViewerText.variant(parts[1]),
                rule(parts[2]),
                new Utm(
                        ViewerText.utmValue(parts[3]),
                        ViewerText.utmValue(parts[4]),
                        ViewerText.utmValue(parts[5]),
                        ViewerText.utmValue(parts[6]),
                        ViewerText.utmValue(parts[7])),
                "a".equals(parts[8]) ? Page.APP : "p".equals(parts[8]) ? Page.PREVIEW : Page.NONE);
    }

    private static @Nullable Integer rule(@Nullable String digits) {
        return digits != null && digits.length() <= 3 && ViewerText.isDigits(digits) && !digits.startsWith("0")
                ? Integer.valueOf(digits)
                : null;
    }
}
