package waypost.core.campaign;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds and fills names in braces, such as {@code {customer_id}}, in a URL or a UTM value. */
public final class Placeholders {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([A-Za-z][A-Za-z0-9_-]{0,63})}");
    private static final Pattern IN_HOST = Pattern.compile("[^:]*\\{.*|[^/?#]*//[^/?#]*\\{.*", Pattern.DOTALL);

    private Placeholders() {}

    /** Once each, in order. */
    public static List<String> namesIn(String text) {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }

    /** A placeholder whose value is null stays as it is. */
    public static String fill(String text, Function<String, @Nullable String> valueOf) {
        return text.indexOf('{') < 0
                ? text
                : PLACEHOLDER.matcher(text).replaceAll(match -> {
                    String value = valueOf.apply(match.group(1));
                    return Matcher.quoteReplacement(value == null ? match.group() : value);
                });
    }

    /** Whether a brace stands in the URL's scheme or host, where a value could lead to a site that nobody has screened. */
    public static boolean areInHost(String url) {
        return url.contains("//") && IN_HOST.matcher(url).matches();
    }
}
