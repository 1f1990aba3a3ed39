package waypost.manage.link;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import waypost.core.http.Percent;
import waypost.core.link.LinkState;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.api.Operation;
import waypost.management.link.LinkView;
import waypost.management.url.ShortUrls;

/** The filters of a list of links. Deleted links are left out unless they are asked for. */
record LinkFilter(
        List<String> words,
        Optional<String> tag,
        Optional<String> campaignId,
        Optional<LinkState> state,
        Optional<String> domain,
        Optional<String> createdBy)
        implements Predicate<LinkView> {
    private static final int MAX_SEARCH_LENGTH = 500;

    static Operation declare(Operation operation) {
        return operation
                .query(
                        "q",
                        "Words that must each appear in the short URL, destination, title or tags, in any letter case")
                .query("tag", "One of the link's tags")
                .query("campaignId", "The link's campaign. Only with this are the links of a campaign's jobs listed")
                .query("state", LinkState.class, "The link's state; without it, all but deleted")
                .query("domain", "The link's domain")
                .query("createdBy", "The id of the key that made the link");
    }

    static LinkFilter of(Call call, ShortUrls shortUrls) {
        return new LinkFilter(
                call.query("q")
                        .filter(q -> !q.isBlank())
                        .map(q -> List.of(Checks.text("q", q, MAX_SEARCH_LENGTH)
                                .toLowerCase(Locale.ROOT)
                                .split(" +")))
                        .orElse(List.of()),
                call.query("tag"),
                call.query("campaignId"),
                call.queryEnum("state", LinkState.class),
                call.query("domain").map(name -> shortUrls.hostOf(shortUrls.domain("domain", name))),
                call.query("createdBy"));
    }

    @Override
    public boolean test(LinkView link) {
        return state.map(wanted -> link.state() == wanted).orElse(link.state() != LinkState.DELETED)
                && tag.map(wanted -> link.tags().stream().anyMatch(wanted::equalsIgnoreCase))
                        .orElse(true)
                && campaignId.map(wanted -> wanted.equals(link.campaignId())).orElse(true)
                && domain.map(link.domain()::equals).orElse(true)
                && createdBy.map(wanted -> wanted.equals(link.createdBy())).orElse(true)
                && (words.isEmpty() || words.stream().allMatch(searchable(link)::contains));
    }

    private static String searchable(LinkView link) {
        return String.join(
                        " ",
                        link.shortUrl(),
                        link.destination(),
                        Percent.decode(link.destination()),
                        requireNonNullElse(link.title(), ""),
                        String.join(" ", link.tags()))
                .toLowerCase(Locale.ROOT);
    }
}
