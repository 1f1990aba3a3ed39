package waypost.core.stop;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.HexFormat;
import waypost.core.storage.Tokens;

/**
 * A device or a whole address, named by a digest. The redirect derives it from a request and the rollup from that
 * request's log line, and both must get the same.
 */
public record Suspect(String digest) {
    private static final int DIGEST_LENGTH = 16;
    private static final int MAX_AGENT_LETTERS = 256;

    /** An agent at an address. One IPv6 device has a whole /64 to choose its address from. */
    public static Suspect device(String address, String agent) {
        return of(network(address, 64) + " " + lettersAndDigits(agent));
    }

    /** Everyone at an IPv4 address, or in an IPv6 /48, which is the most that one customer is usually given. */
    public static Suspect address(String address) {
        return of(network(address, 48));
    }

    private static Suspect of(String name) {
        return new Suspect(Tokens.digest(name).substring(0, DIGEST_LENGTH));
    }

    private static String network(String address, int ipv6PrefixBits) {
        try {
            InetAddress parsed = InetAddress.ofLiteral(address);
            return parsed instanceof Inet6Address
                    ? HexFormat.of().formatHex(parsed.getAddress(), 0, ipv6PrefixBits / Byte.SIZE)
                    : parsed.getHostAddress();
        } catch (IllegalArgumentException notAnAddress) {
            return address;
        }
    }

    /** Headers and logs spell spaces, absence and non-ASCII bytes differently, so none of those count. */
    private static String lettersAndDigits(String agent) {
        StringBuilder kept = new StringBuilder();
        agent.chars()
                .filter(c -> c < 0x80 && Character.isLetterOrDigit(c))
                .limit(MAX_AGENT_LETTERS)
                .forEach(kept::appendCodePoint);
        return kept.toString();
    }
}
