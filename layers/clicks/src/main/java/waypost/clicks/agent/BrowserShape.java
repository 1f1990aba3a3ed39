package waypost.clicks.agent;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The form that desktop browsers keep to, whatever they are called, since sites turn away those that depart from it:
 * {@code Mozilla/5.0 (PLATFORM) ENGINE/1 NAME/1}. A program that signs a copied agent seldom takes that care.
 */
final class BrowserShape {
    private static final List<String> ENGINES = List.of(
            "applewebkit", "gecko", "firefox/", "khtml", "presto", "goanna", "treco", "trident", "msie", "opera");
    private static final List<String> PLATFORMS = List.of(
            "windows",
            "macintosh",
            "mac_powerpc",
            "x11",
            "linux",
            "wayland",
            "bsd",
            "mobile",
            "tablet",
            "unknown",
            "cros ",
            "mac os",
            "sunos",
            "solaris",
            "os/2");

    /** Every toolbar added to Internet Explorer's agent, and apps add to that of the view they embed. */
    private static final List<String> FREE_FORM =
            List.of("msie ", "trident/", "electron/", "qtwebengine/", "micromessenger/", "[fban");

    /** A browser gives its version. This is a last word or two without one, after the name that others end with. */
    private static final Pattern SIGNATURE =
            Pattern.compile("(safari|firefox|edg)/[\\d.]++(;[^)]{0,80}+$|( [a-z][a-z.-]{3,}+){1,2}+$)");

    /** The time in milliseconds, which makes each request's agent a new one. */
    private static final Pattern TIMESTAMP = Pattern.compile("/1\\d{12}$");

    /** Netscape came before engines were named. It gave its language and then its strength of encryption. */
    private static final Pattern NETSCAPE =
            Pattern.compile("^mozilla/[2-4]\\.\\S++ (\\[[a-z-]++] )?\\([^;)]++; [iu](;[^)]*+)?\\)$");

    private BrowserShape() {}

    static boolean hasEngine(AgentText agent) {
        return agent.hasAny(ENGINES);
    }

    static boolean fits(AgentText agent) {
        if (agent.shows(NETSCAPE)) {
            return true;
        }
        if (!hasEngine(agent) || !agent.hasAny(PLATFORMS) || agent.shows(TIMESTAMP)) {
            return false;
        }
        return agent.hasAny(FREE_FORM) || (opensWithPlatform(agent.text()) && endsAsBrowser(agent));
    }

    private static boolean opensWithPlatform(String text) {
        String[] items = text.substring(text.indexOf('(') + 1).split("[;)]", 3);
        // A distribution of Linux may put its own name first.
        boolean afterDistribution = items.length > 1 && (items[1].startsWith(" x11") || items[1].startsWith(" linux"));
        return (text.startsWith("mozilla/") || text.startsWith("opera/"))
                && (afterDistribution || new AgentText(items[0]).hasAny(PLATFORMS));
    }

    private static boolean endsAsBrowser(AgentText agent) {
        return agent.text().endsWith("browser") || agent.text().endsWith("chrome") || !agent.shows(SIGNATURE);
    }
}
