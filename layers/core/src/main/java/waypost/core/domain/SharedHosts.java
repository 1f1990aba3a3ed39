package waypost.core.domain;

import java.util.List;
import java.util.Locale;
import waypost.core.http.Hosts;

/** The host names that stand for the shared domain. {@code *.example} stands for that name's subdomains. */
public record SharedHosts(List<String> patterns) {
    private static final int MAX_HOST_LENGTH = 253;

    /** The domain that a Host header names, whatever its port, letter case or final dot. */
    public Domain domainOf(String hostHeader) {
        String host = hostHeader.toLowerCase(Locale.ROOT);
        int colon = host.lastIndexOf(':');
        if (colon > host.lastIndexOf(']')) {
            host = host.substring(0, colon);
        }
        host = Hosts.withoutFinalDot(host);
        for (String pattern : patterns) {
            if (Hosts.matches(pattern, host)) {
                return Domain.SHARED;
            }
        }
        // No real name may pass for the constant, and none is long enough to overflow a key.
        boolean impossible = host.isEmpty() || host.length() > MAX_HOST_LENGTH || host.equals(Domain.SHARED.name());
        return new Domain(impossible ? "invalid" : host);
    }
}
