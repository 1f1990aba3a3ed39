package waypost.core.routing;

import java.util.List;
import java.util.Locale;

/**
 * The languages that rules can tell apart. Each is a variant of the edge's cache key, so a region is kept only where it
 * changes the written language. The viewer-request function reduces a viewer's tag in the same way.
 */
public final class Languages {
    public static final List<String> WITH_REGION = List.of("zh-CN", "zh-HK", "zh-TW", "pt-BR", "pt-PT");

    private Languages() {}

    /** What the edge makes of a tag such as {@code en-IN} or {@code zh-Hant}. */
    public static String ofViewer(String tag) {
        List<String> parts = List.of(tag.toLowerCase(Locale.ROOT).split("[-_]", -1));
        List<String> rest = parts.subList(1, parts.size());
        return switch (parts.getFirst()) {
            case "pt" -> rest.contains("br") ? "pt-BR" : rest.contains("pt") ? "pt-PT" : "pt";
            case "zh" -> chinese(rest);
            default -> parts.getFirst();
        };
    }

    /** A language without a region takes in all its regions. */
    public static boolean includes(String language, String other) {
        return other.equals(language) || other.startsWith(language + "-");
    }

    private static String chinese(List<String> subtags) {
        if (subtags.contains("hans")) {
            return "zh-CN";
        } else if (subtags.contains("hk") || subtags.contains("mo")) {
            return "zh-HK";
        } else if (subtags.contains("tw") || subtags.contains("hant")) {
            return "zh-TW";
        }
        return subtags.contains("cn") || subtags.contains("sg") ? "zh-CN" : "zh";
    }
}
