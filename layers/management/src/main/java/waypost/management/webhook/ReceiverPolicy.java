package waypost.management.webhook;

import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.management.url.Urls;

/**
 * Says where a webhook may lead. On AWS that is the public internet over HTTPS, and nothing else. The local process
 * may also call its own machine and network, but never a link-local address, where clouds keep credentials.
 */
public record ReceiverPolicy(boolean local) {
    private static final int MAX_URL_LENGTH = 2048;
    private static final Pattern PRIVATE_NAME = Pattern.compile("[^.]+|.*\\.(localhost|local|internal|home\\.arpa)");

    /** IANA's special-purpose blocks that are not globally reachable, with multicast and the reserved rest. */
    private static final List<Range> PRIVATE_V4 = blocks(
            "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24"
                    + " 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3");

    /** Naming what is public also rules out the forms that wrap an IPv4 address, such as NAT64's. */
    private static final Range GLOBAL_V6 = Range.parse("2000::/3");

    private static final List<Range> PRIVATE_V6 = blocks("2001::/23 2001:db8::/32 2002::/16 3fff::/20");

    private record Range(BigInteger first, int bytes, int prefixBits) {
        static Range parse(String cidr) {
            int slash = cidr.indexOf('/');
            byte[] first = InetAddress.ofLiteral(cidr.substring(0, slash)).getAddress();
            return new Range(new BigInteger(1, first), first.length, Integer.parseInt(cidr.substring(slash + 1)));
        }

        boolean contains(InetAddress address) {
            byte[] other = address.getAddress();
            return other.length == bytes && first.xor(new BigInteger(1, other)).bitLength() <= 8 * bytes - prefixBits;
        }
    }

    /** The test that counts: the sender applies it to the very addresses that it then connects to. */
    public boolean allows(InetAddress address) {
        if (local) {
            return !address.isLinkLocalAddress();
        }
        return address instanceof Inet4Address
                ? PRIVATE_V4.stream().noneMatch(block -> block.contains(address))
                : GLOBAL_V6.contains(address) && PRIVATE_V6.stream().noneMatch(block -> block.contains(address));
    }

    /** Refuses what can be seen to be wrong without asking DNS, whose answer could change by the time of a delivery. */
    public String checkUrl(String field, String text) {
        if (text.length() > MAX_URL_LENGTH) {
            throw Problem.invalid(field, "use at most " + MAX_URL_LENGTH + " characters");
        }
        Destination url = Urls.parse(field, text, List.of());
        if (!local && !url.url().startsWith("https://")) {
            throw Problem.invalid(field, "use https://");
        }
        String host = url.host().orElseThrow();
        if (!literal(host)
                .map(this::allows)
                .orElse(local || !PRIVATE_NAME.matcher(host).matches())) {
            throw Problem.invalid("private_address", field, host + " is a private, loopback or link-local address");
        }
        if (!isStrict(url.url())) {
            throw Problem.invalid(
                    field, "percent-encode characters such as '|', '{' and a lone '%', and use no '_' in the host");
        }
        return url.url();
    }

    private static boolean isStrict(String url) {
        try {
            return new URI(url).getHost() != null;
        } catch (URISyntaxException e) {
            return false;
        }
    }

    private static Optional<InetAddress> literal(String host) {
        try {
            return Optional.of(InetAddress.ofLiteral(host));
        } catch (IllegalArgumentException aName) {
            return Optional.empty();
        }
    }

    private static List<Range> blocks(String cidrs) {
        return Arrays.stream(cidrs.split(" ")).map(Range::parse).toList();
    }
}
