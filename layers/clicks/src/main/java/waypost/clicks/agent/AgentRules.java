package waypost.clicks.agent;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Classes a user agent by its names, and then by its shape, which is what catches a bot that no list has seen. An
 * unknown name alone proves nothing, since every app and small browser adds its own.
 */
final class AgentRules {
    private static final String NAME = "agent-name";
    private static final String SHAPE = "agent-shape";

    private static final Set<String> BOT_STEMS = WordList.read("bot-stems.txt");
    private static final Set<String> BOT_WORDS = WordList.read("bot-words.txt");
    private static final Set<String> BOT_NAMES = WordList.read("bot-names.txt");

    private static final List<String> PHONES = List.of("android", "iphone", "ipad", "ipod");

    /** Feature phones, televisions, consoles, and old or text browsers, whose agents follow no rule. */
    private static final List<String> IRREGULAR = List.of(
            "midp",
            "maui",
            "docomo/",
            "netfront",
            "wap-browser",
            "wap browser",
            "smarttv",
            "hbbtv",
            "symbian",
            "blackberry",
            "bb10",
            "bada",
            "kaios",
            "tizen",
            "lumia",
            "nokia",
            "palmos",
            "openharmony",
            "obigo",
            "playbook",
            "maemo",
            "meego",
            "sailfish",
            "up.browser",
            "ucweb",
            "opera mini",
            "opera mobi",
            "windows phone",
            "windows ce",
            "smart-tv",
            "smarthub",
            "tv/",
            "tv;",
            "tv)",
            "inettv",
            "linux arm",
            "linux mips",
            "silk/",
            "novarra",
            "ucbrowser",
            "web0s",
            "webos",
            "crkey",
            "roku",
            "sonos",
            "kindle",
            "playstation",
            "nintendo",
            "amiga",
            "morphos",
            "beos",
            "haiku",
            "syllable",
            "inferno",
            "lynx/",
            "links (",
            "elinks/",
            "w3m/",
            "mosaic/",
            "dillo/",
            "icab/",
            " mib/",
            "konqueror/");

    /** Apps that name no phone. */
    private static final List<String> APPS = List.of(
            "[fban/",
            "duckduckgo/",
            "googleapp/",
            "pinterest/",
            "microsoft office/",
            "ms-office",
            "quicktime/",
            "goggalaxy",
            "mozacfetch",
            "streaming player");

    /** Phones are sold as "Spider 8", "Power Bot" and "Ruby". */
    private static final Pattern ANDROID_MODEL = Pattern.compile("^mozilla/5\\.0 \\(linux; (u; )?android[^)]*+");

    private static final Pattern DIGIT = Pattern.compile("\\d");
    private static final List<String> CONTACTS = List.of("http:", "https:", "www.", "(contact", " dot com");
    private static final List<String> AT_SIGNS = List.of("@", "(at)", "[at]");
    private static final Pattern EMAIL = Pattern.compile("[a-z0-9](@|\\(at\\)|\\[at])[a-z][a-z0-9-]*+\\.[a-z]");
    private static final Pattern DOMAIN =
            Pattern.compile("[a-z0-9]\\.(com|org|net|io|ai|co|info|dev|app)(?![a-z0-9.])");

    /** A browser's agent that a script took from a form or a table, with its escapes or its separator left in. */
    private static final List<String> MISCOPIED = List.of("mozilla%2f", "|mozilla/");

    private static final Pattern IN_WEBKITS_COMMENT = Pattern.compile("\\(khtml, like gecko[;, ]++(?!safari)[^) ]");
    private static final Pattern COMPATIBLE = Pattern.compile("\\(compatible(?![; ]++msie)|; compatible");

    private AgentRules() {}

    static @Nullable String botReason(String header, AgentText agent) {
        AgentText named = new AgentText(ANDROID_MODEL.matcher(agent.text()).replaceFirst(""));
        if (named.hasAny(BOT_STEMS) || named.words().stream().anyMatch(AgentRules::namesBot)) {
            return NAME;
        }
        if (agent.words().stream().anyMatch(BOT_NAMES::contains)) {
            return NAME;
        }
        if (givesContact(agent) || agent.hasAny(MISCOPIED)) {
            return SHAPE;
        }
        if (agent.hasAny(PHONES) && BrowserShape.hasEngine(agent)) {
            // These are most of the agents that are new, and the list below is slow.
            return hasGuest(agent) || isGooglesService(agent) ? SHAPE : null;
        }
        if (agent.hasAny(IRREGULAR)) {
            return null;
        }
        if (SpiderList.names(header)) {
            return NAME;
        }
        if ((agent.hasAny(PHONES) && agent.shows(DIGIT)) || agent.hasAny(APPS)) {
            return null;
        }
        if (JobWords.areIn(header, agent)) {
            return NAME;
        }
        // Any app on an Apple device names CFNetwork.
        return agent.has("cfnetwork/") || isDesktopBrowser(agent) ? null : SHAPE;
    }

    private static boolean givesContact(AgentText agent) {
        return agent.hasAny(CONTACTS) || (agent.hasAny(AT_SIGNS) && agent.shows(EMAIL));
    }

    private static boolean isDesktopBrowser(AgentText agent) {
        return BrowserShape.fits(agent) && !hasGuest(agent) && !isGooglesService(agent) && !agent.shows(DOMAIN);
    }

    private static boolean isGooglesService(AgentText agent) {
        return agent.has("-google") || agent.has("google-");
    }

    /** Browsers never add to WebKit's comment, and only Internet Explorer's age called itself compatible. */
    private static boolean hasGuest(AgentText agent) {
        return (!agent.has("(khtml, like gecko)") && agent.shows(IN_WEBKITS_COMMENT))
                || (agent.has("compatible") && agent.shows(COMPATIBLE));
    }

    /** Cubot makes phones. */
    private static boolean namesBot(String word) {
        return BOT_WORDS.contains(word) || ((word.endsWith("bot") || word.endsWith("bots")) && !word.equals("cubot"));
    }
}
