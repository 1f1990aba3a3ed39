package waypost.local.server;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import waypost.local.edge.Places;

/** The addresses from which a proxy may say who a viewer is, and where. */
public final class TrustedProxies {
    public static final TrustedProxies LOOPBACK = parse("127.0.0.0/8,::1");

    /** A wider range would take in a large part of the internet. IPv6's private range, fc00::/7, has this width. */
    private static final int MIN_PREFIX_BITS = 7;

    private static final int MAX_RANGES = 100;

    private record Range(int addressBytes, int freeBits, BigInteger prefix) {
        boolean contains(byte[] address) {
            return address.length == addressBytes && prefix.equals(new BigInteger(1, address).shiftRight(freeBits));
        }
    }

    private final List<Range> ranges;

    private TrustedProxies(List<Range> ranges) {
        this.ranges = ranges;
    }

    /** Reads addresses and CIDR ranges with commas between. A refusal's message says what it takes. */
    public static TrustedProxies parse(String text) {
        String[] entries = text.split(",", -1);
        if (entries.length > MAX_RANGES) {
            throw new IllegalArgumentException("at most " + MAX_RANGES + " addresses or ranges");
        }
        return new TrustedProxies(
                Stream.of(entries).map(entry -> range(entry.strip())).toList());
    }

    /** Takes out of a request's headers whatever only a proxy may say, unless a proxy sent it. */
    void dropForged(String peer, Map<String, String> headers) {
        headers.keySet()
                .removeIf(name -> (name.equals(Places.FORWARDED_FOR) || name.startsWith("cloudfront-"))
                        && !includes(InetAddress.ofLiteral(peer)));
    }

    boolean includes(InetAddress peer) {
        byte[] address = peer.getAddress();
        for (Range range : ranges) {
            if (range.contains(address)) {
                return true;
            }
        }
        return false;
    }

    private static Range range(String entry) {
        String[] parts = entry.split("/", 2);
        byte[] address;
        int bits;
        try {
            address = Addresses.parse(parts[0]).getAddress();
            bits = parts.length == 1 ? address.length * Byte.SIZE : Integer.parseInt(parts[1]);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("addresses or ranges, such as 10.0.0.5,172.17.0.0/16", e);
        }
        int freeBits = address.length * Byte.SIZE - bits;
        if (bits < MIN_PREFIX_BITS || freeBits < 0) {
            throw new IllegalArgumentException(
                    "ranges from /%d to /%d".formatted(MIN_PREFIX_BITS, address.length * Byte.SIZE));
        }
        return new Range(address.length, freeBits, new BigInteger(1, address).shiftRight(freeBits));
    }
}
