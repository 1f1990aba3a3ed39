package waypost.core.link;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import waypost.core.domain.Domain;

/** Finds the link that a code or a path means. It reads a further key only when the one before has missed. */
public final class LinkLookup {
    /** A link, and the reading of the path that named it. */
    public record Match(Link link, TapPath path) {}

    private final Function<LinkKey, Optional<Link>> read;

    public LinkLookup(Function<LinkKey, Optional<Link>> read) {
        this.read = read;
    }

    /** Only an import makes exact keys, and only beside a link of its own, so any other link takes one read in any spelling. */
    public Optional<Link> byCode(Domain domain, Code code) {
        LinkKey key = new LinkKey(domain, code);
        return read.apply(key)
                .map(link -> !domain.isShared()
                                && link.creation().jobId() != null
                                && !link.key().code().text().equals(code.text())
                        ? read.apply(key.asSpelled()).orElse(link)
                        : link);
    }

    /** The first of a path's {@linkplain TapPath#readings readings} that names a link which answers to it. */
    public Optional<Match> byPath(Domain domain, List<TapPath> readings, Predicate<Match> answers) {
        for (TapPath path : readings) {
            Optional<Match> match = byCode(domain, path.code())
                    .map(link -> new Match(link, path))
                    .filter(answers);
            if (match.isPresent()) {
                return match;
            }
        }
        return Optional.empty();
    }
}
