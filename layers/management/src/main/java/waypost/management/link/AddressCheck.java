package waypost.management.link;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkLookup;
import waypost.core.link.TapPath;

/**
 * Keeps a link from taking another's address. A conditional put does that for one code, but on a brand's domain two codes can
 * share a path: {@code /2026/review} is a wide code, and also {@code review} under a sender header. A plain code with no header
 * costs no read here.
 */
public final class AddressCheck {
    private static final String NO_SENDER = "only a code that could be an alias takes a sender header";

    private final LinkRepository links;

    public AddressCheck(LinkRepository links) {
        this.links = links;
    }

    /** Why a link that an import asks for cannot have one of its addresses, even if its code is free. */
    public Optional<String> clashOf(Link link) {
        List<String> senders = link.settings().formerSenders();
        if (link.key().code().isWide()) {
            return link.settings().sender() != null || senders.stream().anyMatch(sender -> !sender.isEmpty())
                    ? Optional.of(NO_SENDER)
                    : answering(link).map(other -> taken(link.key().code().text(), other));
        }
        return clashOf(link.key(), link.settings().sender())
                .or(() -> senders.stream()
                        .flatMap(sender -> clashOf(link.key(), sender).stream())
                        .findFirst());
    }

    /** Refuses a sender header that would give a link another's address. */
    public void checkSender(LinkKey key, @Nullable String sender) {
        if (sender != null && key.code().isWide()) {
            throw Problem.invalid("sender", NO_SENDER);
        }
        clashOf(key, sender).ifPresent(reason -> {
            throw Problem.conflict("address_taken", "With this sender header, " + reason + ".");
        });
    }

    private Optional<String> clashOf(LinkKey key, @Nullable String sender) {
        if (sender == null || sender.isEmpty() || key.domain().isShared()) {
            return Optional.empty();
        }
        String path = sender + "/" + key.code();
        return Code.parse(path)
                .flatMap(code -> links.find(new LinkKey(key.domain(), code)))
                .map(other -> taken(path, other));
    }

    /** The link that a wide code's address leads to now. One import may have both "sale" and "sale-". */
    private Optional<Link> answering(Link wide) {
        LinkKey key = wide.key();
        List<TapPath> others = TapPath.readings(key.domain(), "/" + key.code()).stream()
                .filter(path -> !path.code().equals(key.code()))
                .toList();
        return links.findAnswering(key.domain(), others)
                .filter(match -> match.path().sender() != null || !isOfSameJob(match.link(), wide))
                .map(LinkLookup.Match::link)
                // A chunk that runs again has its link already.
                .filter(_ ->
                        links.find(key).filter(held -> isOfSameJob(held, wide)).isEmpty());
    }

    private static boolean isOfSameJob(Link one, Link other) {
        return Objects.equals(one.creation().jobId(), other.creation().jobId());
    }

    private static String taken(String path, Link other) {
        return "the address /" + path + " leads to the link '" + other.key().code() + "' already";
    }
}
