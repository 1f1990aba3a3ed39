package waypost.housekeeping.domain;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.xbill.DNS.DClass;
import org.xbill.DNS.ExtendedResolver;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Resolver;
import org.xbill.DNS.Section;
import org.xbill.DNS.SimpleResolver;
import org.xbill.DNS.TXTRecord;
import org.xbill.DNS.Type;
import waypost.management.domain.TxtLookup;

/** Reads TXT records from the resolver that the operator named, and from no other. It keeps no answer. */
public final class TxtRecords {
    private static final Logger LOG = LoggerFactory.getLogger(TxtRecords.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private final Supplier<Resolver> resolver;

    private TxtRecords(Supplier<Resolver> resolver) {
        this.resolver = resolver;
    }

    /** The resolver is an address with an optional port, or {@code system} for the machine's own. */
    public static TxtRecords of(String resolver) {
        if (resolver.equals("system")) {
            return new TxtRecords(ExtendedResolver::new);
        }
        InetSocketAddress address = parse(resolver);
        return new TxtRecords(() -> new SimpleResolver(address));
    }

    /** A look-up that fails says so, and does not throw: one brand's broken name servers are no fault of Waypost's. */
    TxtLookup at(String name, Instant now) {
        try {
            Resolver dns = resolver.get();
            dns.setTimeout(TIMEOUT);
            Message answer = dns.send(Message.newQuery(
                    org.xbill.DNS.Record.newRecord(Name.fromString(name, Name.root), Type.TXT, DClass.IN)));
            if (answer.getRcode() != Rcode.NOERROR && answer.getRcode() != Rcode.NXDOMAIN) {
                return new TxtLookup(
                        now,
                        "DNS answered " + Rcode.string(answer.getRcode()) + ". Check the domain's name servers.",
                        List.of());
            }
            // The resolver has followed any CNAME, so the records may bear another name.
            List<String> values = answer.getSection(Section.ANSWER).stream()
                    .flatMap(record -> record instanceof TXTRecord txt ? Stream.of(txt) : Stream.empty())
                    .map(txt -> String.join("", txt.getStrings()).strip())
                    .distinct()
                    .toList();
            return new TxtLookup(now, null, values);
        } catch (IOException e) {
            LOG.warn("Cannot look up {}: {}", name, e.toString());
            return new TxtLookup(
                    now,
                    "DNS gave no answer. If that lasts, check the domain's name servers, or ask the operator.",
                    List.of());
        }
    }

    private static InetSocketAddress parse(String setting) {
        try {
            URI uri = new URI("dns://" + setting).parseServerAuthority();
            return new InetSocketAddress(
                    InetAddress.ofLiteral(uri.getHost()),
                    uri.getPort() < 0 ? SimpleResolver.DEFAULT_PORT : uri.getPort());
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "DNS_RESOLVER is '" + setting + "': use an address such as 192.0.2.53, [::1]:5353, or system", e);
        }
    }
}
