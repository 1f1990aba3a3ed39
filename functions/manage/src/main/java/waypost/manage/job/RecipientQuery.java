package waypost.manage.job;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import waypost.core.domain.Domain;
import waypost.core.link.LinkKey;
import waypost.management.job.RowResult;
import waypost.management.job.ValueFilter;
import waypost.management.url.ShortUrls;

/** All that the text of a look-up could be: a cell, a phone number in any spelling, and a link or its code. */
record RecipientQuery(String plain, Optional<PhoneNumber> number, Optional<LinkKey> link) {
    /** {@code domain} is the campaign's. */
    static RecipientQuery of(String text, Domain domain, ShortUrls shortUrls) {
        return new RecipientQuery(
                ValueFilter.plain(text),
                PhoneNumber.parse(text),
                shortUrls.linkOrCode(text, domain).filter(key -> key.domain().equals(domain)));
    }

    /** One of these is in the filter of each chunk that has a matching row. */
    List<String> filterKeys() {
        return Stream.concat(
                        Stream.of(number.flatMap(_ -> ValueFilter.numberKey(plain))
                                .orElse(plain)),
                        link.map(key -> ValueFilter.codeKey(key.code().text())).stream())
                .toList();
    }

    boolean matches(RowResult row) {
        return hasLink(row) || row.values().anyMatch(this::isCell);
    }

    private boolean hasLink(RowResult row) {
        String url = row.shortUrl();
        return url != null
                && link.isPresent()
                && url.substring(url.lastIndexOf('/') + 1)
                        .equalsIgnoreCase(link.get().code().text());
    }

    private boolean isCell(String cell) {
        return ValueFilter.plain(cell).equals(plain)
                || (number.isPresent()
                        && PhoneNumber.parse(cell)
                                .filter(number.get()::isSameAs)
                                .isPresent());
    }
}
