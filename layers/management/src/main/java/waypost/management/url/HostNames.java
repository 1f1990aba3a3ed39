package waypost.management.url;

import com.ibm.icu.text.IDNA;
import com.ibm.icu.util.ICUException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import waypost.core.http.Hosts;
import waypost.core.http.Percent;
import waypost.core.http.Problem;

/** Host names as browsers read them, by the WHATWG URL Standard and UTS 46. */
public final class HostNames {
    private static final int MAX_LENGTH = 253;
    private static final String FORBIDDEN = "#%/:<>?@[\\]^|";

    private HostNames() {}

    /** The host that a browser would open, in its ASCII spelling; none if a browser would refuse it. */
    public static Optional<String> parse(String text) {
        if (text.startsWith("[")) {
            return IpAddresses.version6(text);
        }
        return toAscii(Percent.decode(text))
                .filter(host -> !host.isEmpty() && host.length() <= MAX_LENGTH)
                .filter(host -> host.chars().allMatch(c -> c > ' ' && c < 0x7f && FORBIDDEN.indexOf(c) < 0))
                .flatMap(host -> IpAddresses.endsInNumber(host) ? IpAddresses.version4(host) : Optional.of(host));
    }

    /** A host that a user gives by itself, such as an allowed or a blocked one. */
    public static String require(String field, String text) {
        return parseAlone(text)
                .orElseThrow(() -> Problem.invalid(field, "use a host name alone, such as shop.example"));
    }

    static Optional<String> parseAlone(String text) {
        return parse(text.strip())
                .map(Hosts::withoutFinalDot)
                .filter(host -> host.matches("\\[.*]|[a-z0-9_-]+(\\.[a-z0-9_-]+)*"));
    }

    private static Optional<String> toAscii(String host) {
        return host.chars().allMatch(c -> c < 0x80)
                ? Optional.of(host.toLowerCase(Locale.ROOT))
                : International.toAscii(host);
    }

    /** Apart, so that ICU's tables load only when a name needs them. */
    private static final class International {
        private static final IDNA UTS_46 =
                IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_ASCII | IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ);
        private static final Set<IDNA.Error> IGNORED_BY_BROWSERS = EnumSet.of(
                IDNA.Error.EMPTY_LABEL,
                IDNA.Error.LABEL_TOO_LONG,
                IDNA.Error.DOMAIN_NAME_TOO_LONG,
                IDNA.Error.LEADING_HYPHEN,
                IDNA.Error.TRAILING_HYPHEN,
                IDNA.Error.HYPHEN_3_4);

        static Optional<String> toAscii(String host) {
            if (host.length() > 2 * MAX_LENGTH) {
                return Optional.empty();
            }
            IDNA.Info info = new IDNA.Info();
            try {
                String ascii =
                        UTS_46.nameToASCII(host, new StringBuilder(), info).toString();
                return IGNORED_BY_BROWSERS.containsAll(info.getErrors()) ? Optional.of(ascii) : Optional.empty();
            } catch (ICUException tooLong) {
                return Optional.empty();
            }
        }
    }
}
