package waypost.bulk.edit;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.stop.Restrictions;
import waypost.management.brand.Brand;
import waypost.management.job.LinkChange;
import waypost.management.link.LinkEditor;

/** What is to become of one link. */
interface Edit {
    /** The link's next version, which may be the same. Throws a {@link Problem} if the link is refused. */
    Link applyTo(LinkContext link, Brand brand, LinkEditor editor);

    /** Whether it sets or clears a field. */
    boolean gives(String field);

    /** What the owner should know of a link that it left as it was. */
    default Optional<String> whyUnchanged(LinkContext link) {
        return Optional.empty();
    }

    /** {@code edited} is the link's next version, or the link itself if its settings stay. */
    static Link withAction(Link link, Link edited, LinkChange.@Nullable Action action, Instant now) {
        Restrictions restrictions = switch (action) {
            case null -> edited.restrictions();
            case DEACTIVATE -> edited.restrictions().withDeactivated(true);
            case REACTIVATE -> edited.restrictions().withDeactivated(false);
            case DELETE -> edited.restrictions().asDeleted();
        };
        return link.changed(edited.settings(), restrictions, now);
    }
}
