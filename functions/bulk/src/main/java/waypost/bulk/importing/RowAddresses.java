package waypost.bulk.importing;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import waypost.bulk.linkfile.ImportCell;
import waypost.bulk.linkfile.ImportRow;
import waypost.bulk.linkfile.LinkColumn;
import waypost.bulk.sheet.Cells;
import waypost.core.http.Percent;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.link.TapPath;
import waypost.management.link.LinkRequest;

/** The short links under which an imported row was handed out. */
record RowAddresses(ImportRow row) {
    private static final int MAX_CUSTOM_LINKS = 20;

    /** Without a scheme, only a dot, a port or "localhost" tells a host from the first part of a code such as 2026/review. */
    private static final Pattern SHORT_LINK =
            Pattern.compile("(?is)(?:https?://([^/?#]*+)|((?=[^/]*[.:]|localhost/)[^/]++|)(?=/))([^?#]*+).*");

    /** A comma may also be part of a code, so it separates only where another short link, or nothing but codes, follows. */
    private static final Pattern BETWEEN_LINKS = Pattern.compile("[,;|]*+\\s[,;|\\s]*+|[;|]++|,++(?=[^,/]*+/|$)");

    /** A short link as the old service spelled it. The host may be empty. */
    record Address(String host, String code) {}

    /** The row's own link, then those of Bitly's custom back-halves. */
    List<Address> all() {
        Optional<Address> link = shortLink();
        String host = row.cell(LinkColumn.DOMAIN)
                .findValue()
                .map(domain -> domain.replaceAll("^(?i:https?)://|/$", ""))
                .or(() -> link.map(Address::host))
                .orElse("");
        List<Address> all = new ArrayList<>();
        code().or(() -> link.map(Address::code)).ifPresent(code -> all.add(new Address(host, code)));
        customLinks()
                .filter(text -> !text.isEmpty())
                .map(RowAddresses::address)
                .map(custom -> custom.host().isEmpty() ? new Address(host, custom.code()) : custom)
                .forEach(all::add);
        if (all.isEmpty() || all.size() > 1 + MAX_CUSTOM_LINKS) {
            throw Problem.invalid("code", "a row needs a code or short link, and has at most 20 custom links");
        }
        return all;
    }

    private Stream<String> customLinks() {
        ImportCell cell = row.cell(LinkColumn.CUSTOM_LINKS);
        return cell.findList()
                .map(List::stream)
                .orElseGet(() -> cell.findValue().stream()
                        .flatMap(links -> links.contains("/")
                                ? BETWEEN_LINKS.splitAsStream(links)
                                : Stream.of(links.split("[,;|\\s]+"))));
    }

    /** The sender headers in the row's earlier addresses and in its short link; empty text for one that has none. */
    Stream<String> senders() {
        ImportCell former = row.cell(LinkColumn.FORMER_URLS);
        return Stream.concat(
                former.findValue().stream()
                        .flatMap(urls -> Stream.of(urls.split("\\s+")))
                        .map(url -> Optional.of(address(url))
                                .filter(address -> !address.host().isEmpty())
                                .flatMap(this::senderIn)
                                .orElseThrow(() -> former.invalid(
                                        "'" + Cells.excerpt(url) + "' is no short link with this row's code"))),
                shortLink().flatMap(this::senderIn).stream());
    }

    /** Whether the row has a code, and a short link that the link with that code would not answer. */
    boolean shortLinkDiffers() {
        return shortLink().filter(link -> senderIn(link).isEmpty()).isPresent();
    }

    /** Nothing unless the path is the row's code, alone or after a sender header. */
    private Optional<String> senderIn(Address link) {
        String own = code().or(() -> shortLink().map(Address::code)).orElse("");
        String path = Percent.decode(link.code());
        Optional<Code> code = Code.parse(Percent.decode(own));
        if (link.code().equals(own) || (code.isPresent() && code.equals(Code.parse(path)))) {
            return Optional.of("");
        }
        return TapPath.parse("/" + path)
                .filter(tap -> code.equals(Optional.of(tap.code())))
                .map(tap -> requireNonNullElse(tap.sender(), ""))
                .filter(sender -> sender.isEmpty() || LinkRequest.isSender(sender));
    }

    private Optional<String> code() {
        return named(LinkColumn.CODE).map(RowAddresses::withoutOuterSlashes);
    }

    private Optional<Address> shortLink() {
        return named(LinkColumn.SHORT_URL).map(RowAddresses::address);
    }

    /** Other words for no value, such as "none", may well be codes. */
    private Optional<String> named(LinkColumn column) {
        return row.cell(column).find().filter(text -> !text.equalsIgnoreCase("n/a"));
    }

    private static Address address(String link) {
        Matcher parts = SHORT_LINK.matcher(link);
        return parts.matches()
                ? new Address(
                        requireNonNullElse(parts.group(1), parts.group(2)).toLowerCase(Locale.ROOT),
                        withoutOuterSlashes(parts.group(3)))
                : new Address("", withoutOuterSlashes(link));
    }

    private static String withoutOuterSlashes(String path) {
        String rest = path.startsWith("/") ? path.substring(1) : path;
        return rest.endsWith("/") ? rest.substring(0, rest.length() - 1) : rest;
    }
}
