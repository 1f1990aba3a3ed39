package waypost.management.url;

import java.math.BigInteger;
import java.net.Inet6Address;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import waypost.core.http.Hosts;

/** Hosts that are addresses. Browsers take many spellings of one, such as {@code 0x7f.1}; this gives theirs. */
final class IpAddresses {
    private static final Pattern ENDS_IN_NUMBER = Pattern.compile("(?:.*\\.)?(?:[0-9]+|0x[0-9a-f]*)\\.?");
    private static final Pattern NUMBER = Pattern.compile("0x[0-9a-f]*|0[0-7]*|[1-9][0-9]*");
    private static final Pattern VERSION_6 = Pattern.compile(
            "\\[([0-9a-fA-F]{0,4}:){2,8}([0-9a-fA-F]{0,4}|((0|[1-9][0-9]{0,2})\\.){3}(0|[1-9][0-9]{0,2}))]");
    private static final Pattern ZERO_GROUPS = Pattern.compile("(?:^|:)0(?::0)+(?::|$)");

    private IpAddresses() {}

    static boolean endsInNumber(String host) {
        return ENDS_IN_NUMBER.matcher(host).matches();
    }

    static Optional<String> version4(String host) {
        String[] parts = Hosts.withoutFinalDot(host).split("\\.", -1);
        long address = 0;
        for (int i = 0; i < parts.length; i++) {
            // The last part fills all the bytes that are left.
            int bits = i == parts.length - 1 ? 8 * (4 - i) : 8;
            if (parts.length > 4
                    || !NUMBER.matcher(parts[i]).matches()
                    || number(parts[i]).bitLength() > bits) {
                return Optional.empty();
            }
            address = address << bits | number(parts[i]).longValue();
        }
        return Optional.of(
                (address >> 24) + "." + (address >> 16 & 255) + "." + (address >> 8 & 255) + "." + (address & 255));
    }

    static Optional<String> version6(String bracketed) {
        if (!VERSION_6.matcher(bracketed).matches()) {
            return Optional.empty();
        }
        byte[] bytes;
        try {
            bytes = Inet6Address.ofLiteral(bracketed).getAddress();
        } catch (IllegalArgumentException invalid) {
            return Optional.empty();
        }
        // The JDK gives an IPv4-mapped address as its last four bytes.
        String hex = (bytes.length == 4 ? "0".repeat(20) + "ffff" : "")
                + HexFormat.of().formatHex(bytes);
        String full = IntStream.range(0, 8)
                .mapToObj(i -> Integer.toHexString(HexFormat.fromHexDigits(hex, 4 * i, 4 * i + 4)))
                .collect(Collectors.joining(":"));
        String shortened = ZERO_GROUPS
                .matcher(full)
                .results()
                .max(Comparator.comparingInt(run -> run.group().replace(":", "").length()))
                .map(run -> full.substring(0, run.start()) + "::" + full.substring(run.end()))
                .orElse(full);
        return Optional.of("[" + shortened + "]");
    }

    private static BigInteger number(String part) {
        return part.startsWith("0x")
                ? new BigInteger("0" + part.substring(2), 16)
                : new BigInteger(part, part.startsWith("0") ? 8 : 10);
    }
}
