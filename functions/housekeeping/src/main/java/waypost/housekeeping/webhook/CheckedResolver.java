package waypost.housekeeping.webhook;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import org.apache.hc.client5.http.DnsResolver;
import waypost.management.webhook.ReceiverPolicy;

/**
 * The HTTP client's only way to an address. It connects to what this returns and looks nothing up again, so a name
 * that changes its answer between the check and the connection gains nothing.
 */
public record CheckedResolver(ReceiverPolicy policy, Names names) implements DnsResolver {
    public interface Names {
        InetAddress[] addressesOf(String host) throws UnknownHostException;
    }

    static final class Refusal extends UnknownHostException {}

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        InetAddress[] addresses = names.addressesOf(host);
        if (!Arrays.stream(addresses).allMatch(policy::allows)) {
            throw new Refusal();
        }
        return addresses;
    }

    @Override
    public String resolveCanonicalHostname(String host) {
        return host;
    }
}
