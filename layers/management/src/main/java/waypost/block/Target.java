package waypost.block;

import java.util.Locale;
import java.util.Optional;
import waypost.campaign.Campaign;
import waypost.link.Link;
import waypost.stop.StopList;

/**
 * What a block or a review is about.
 *
 * @param id a link's, campaign's or brand's id, or a host
 */
public record Target(Scope scope, String id) {
    public enum Scope {
        LINK,
        CAMPAIGN,
        BRAND,
        HOST
    }

    public static Target of(Link link) {
        return new Target(Scope.LINK, link.key().id());
    }

    public static Target of(Campaign campaign) {
        return new Target(Scope.CAMPAIGN, campaign.id());
    }

    /** An audit action or event about the target, such as {@code link.blocked}. */
    public String action(String verb) {
        return scope.name().toLowerCase(Locale.ROOT) + "." + verb;
    }

    /** The target's name on the stop list, if a block on it goes there rather than on its own item. */
    Optional<String> stopListEntry() {
        return switch (scope) {
            case LINK, CAMPAIGN -> Optional.empty();
            case BRAND -> Optional.of(StopList.brandEntry(id));
            case HOST -> Optional.of(StopList.hostEntry(id));
        };
    }
}
