package waypost.core.http;

import java.util.ArrayList;
import java.util.List;

/** Comparisons of host names that are already in lower-case ASCII. */
public final class Hosts {
    private Hosts() {}

    /** {@code shop.example} is that host, {@code *.shop.example} its subdomains, and {@code *} any host. */
    public static boolean matches(String pattern, String host) {
        return pattern.startsWith("*") ? host.endsWith(pattern.substring(1)) : host.equals(pattern);
    }

    /** The host, then each name above it: {@code a.b.example}, {@code b.example}, {@code example}. */
    public static List<String> withParents(String host) {
        List<String> names = new ArrayList<>(List.of(host));
        for (int dot = host.indexOf('.'); dot >= 0; dot = host.indexOf('.', dot + 1)) {
            names.add(host.substring(dot + 1));
        }
        return names;
    }

    /** A name with a final dot opens the same site as the name without. */
    public static String withoutFinalDot(String host) {
        return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    }
}
