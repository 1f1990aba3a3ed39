package waypost.clicks.agent;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A user agent, in the few classes that reports show. A general parser tries some thousand expressions on each new
 * agent, which is slower than the whole rollup may be.
 *
 * @param botReason why the agent alone marks a bot
 */
public record Agent(
        String device, String os, String browser, @Nullable String botReason) {
    private static final String OTHER = "other";
    private static final LoadingCache<String, Agent> SEEN =
            Caffeine.newBuilder().maximumSize(50_000).executor(Runnable::run).build(Agent::parse);

    /** A class, and the words that each show it. The first class to match wins. */
    private record Sign(String name, List<String> words) {
        Sign(String name, String... words) {
            this(name, List.of(words));
        }
    }

    private static final List<Sign> SYSTEMS = List.of(
            new Sign(OTHER, "windows phone", "kaios"),
            new Sign("android", "android"),
            new Sign("ios", "iphone", "ipad", "ipod"),
            new Sign("windows", "windows"),
            new Sign("macos", "macintosh", "mac os x"),
            new Sign("linux", "linux", "x11", "cros "));

    /** Apps and smaller browsers come first, since they also name Chrome or Safari. */
    private static final List<Sign> BROWSERS = List.of(
            new Sign("instagram", "instagram"),
            new Sign("facebook", "fban/", "fbav/", "fb_iab"),
            new Sign("tiktok", "musical_ly", "bytedancewebview"),
            new Sign("snapchat", "snapchat"),
            new Sign("linkedin", "linkedinapp"),
            new Sign("wechat", "micromessenger"),
            new Sign("google-app", "gsa/"),
            new Sign("samsung", "samsungbrowser"),
            new Sign("edge", "edg/", "edge/", "edga/", "edgios/"),
            new Sign("opera", "opr/", "opera", "opt/", "opios/", "opx/"),
            new Sign("uc", "ucbrowser", "ucweb"),
            new Sign("xiaomi", "miuibrowser"),
            new Sign("vivo", "vivobrowser"),
            new Sign("oppo", "heytapbrowser", "oppobrowser"),
            new Sign("huawei", "huaweibrowser"),
            new Sign("yandex", "yabrowser"),
            new Sign("duckduckgo", "duckduckgo/", "ddg/"),
            new Sign("firefox", "firefox/", "fxios/"),
            new Sign("webview", "; wv)"),
            new Sign("chrome", "chrome/", "crios/"),
            new Sign("internet-explorer", "msie ", "trident/"),
            new Sign("safari", "safari/"),
            new Sign("webview", "mobile/"));

    private static final List<Sign> DEVICES = List.of(
            new Sign(
                    OTHER, "smart-tv", "smarttv", "android tv", "googletv", "crkey", "playstation", "xbox", "nintendo"),
            new Sign("tablet", "ipad", "; tablet;", "kindle", "silk/"),
            new Sign("mobile", "mobi", "iphone", "ipod", "opera mini", "midp", "blackberry"),
            new Sign("tablet", "android"),
            new Sign("desktop", "windows", "macintosh", "x11"));

    public static Agent of(String header) {
        return SEEN.get(header);
    }

    private static Agent parse(String header) {
        AgentText text = AgentText.of(header);
        return new Agent(
                classOf(text, DEVICES),
                classOf(text, SYSTEMS),
                classOf(text, BROWSERS),
                AgentRules.botReason(header, text));
    }

    private static String classOf(AgentText text, List<Sign> signs) {
        return signs.stream()
                .filter(sign -> text.hasAny(sign.words()))
                .map(Sign::name)
                .findFirst()
                .orElse(OTHER);
    }
}
