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
            "windows", "macintosh", "mac_powerpc", "x11", "linux", "wayland", "bsd", "mobile", "tablet", "unknown");

    /** Every toolbar added to Internet Explorer's agent, and apps add to that of the view they embed. */
    private static final List<String> FREE_FORM =
            List.of("msie ", "trident/", "electron/", "qtwebengine/", "micromessenger/", "[fban");

    /** A browser gives its version. This is a last word or two without one, after the name that others end with. */
    private static final Pattern SIGNATURE =
            Pattern.compile("(safari|firefox|edg)/[\\d.]++(;[^)]{0,80}+$|( [a-z][a-z.-]{3,}+){1,2}+$)");

    /** The time in milliseconds, which makes each request's agent a new one. */
    private static final Pattern TIMESTAMP = Pattern.compile("/1\\d{12}$");

    private BrowserShape() {}

    static boolean hasEngine(AgentText agent) {
        return agent.hasAny(ENGINES);
    }

    static boolean fits(AgentText agent) {
        if (!hasEngine(agent) || !agent.hasAny(PLATFORMS) || agent.shows(TIMESTAMP)) {
            return false;
        }
        return agent.hasAny(FREE_FORM) || (opensWithPlatform(agent.text()) && endsAsBrowser(agent));
    }

    private static boolean opensWithPlatform(String text) {
        String firstItem = text.substring(text.indexOf('(') + 1).split("[;)]", 2)[0];
        return (text.startsWith("mozilla/") || text.startsWith("opera/")) && new AgentText(firstItem).hasAny(PLATFORMS);
    }

    private static boolean endsAsBrowser(AgentText agent) {
        return agent.text().endsWith("browser") || agent.text().endsWith("chrome") || !agent.shows(SIGNATURE);
    }
}
