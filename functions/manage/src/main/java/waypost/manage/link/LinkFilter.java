package waypost.manage.link;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import waypost.core.http.Percent;
import waypost.core.link.LinkState;
import waypost.management.link.LinkView;

/** The filters of a list of links. Deleted links are left out unless they are asked for. */
record LinkFilter(
        List<String> words,
        Optional<String> tag,
        Optional<String> folder,
        Optional<String> campaignId,
        Optional<LinkState> state,
        Optional<String> domain,
        Optional<String> createdBy,
        Optional<String> externalId)
        implements Predicate<LinkView> {
    LinkFilter withoutWords() {
        return new LinkFilter(List.of(), tag, folder, campaignId, state, domain, createdBy, externalId);
    }

    @Override
    public boolean test(LinkView link) {
        return state.map(wanted -> link.state() == wanted).orElse(link.state() != LinkState.DELETED)
                && tag.map(wanted -> link.tags().stream().anyMatch(wanted::equalsIgnoreCase))
                        .orElse(true)
                && folder.map(wanted -> wanted.equalsIgnoreCase(link.folder())).orElse(true)
                && campaignId.map(wanted -> wanted.equals(link.campaignId())).orElse(true)
                && domain.map(link.domain()::equals).orElse(true)
                && createdBy.map(wanted -> wanted.equals(link.createdBy())).orElse(true)
                && externalId.map(wanted -> wanted.equals(link.externalId())).orElse(true)
                && (words.isEmpty() || words.stream().allMatch(searchable(link)::contains));
    }

    private static String searchable(LinkView link) {
        return String.join(
                        " ",
                        link.shortUrl(),
                        String.join(" ", link.formerUrls()),
                        link.destination(),
                        Percent.decode(link.destination()),
                        requireNonNullElse(link.title(), ""),
                        String.join(" ", link.tags()))
                .toLowerCase(Locale.ROOT);
    }
}
