package waypost.management.abuse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Optional;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.stop.Listing;
import waypost.core.stop.StopList;

/**
 * What a block or a review is about.
 *
 * @param id a link's, campaign's or brand's id, or the text of a host's or page's {@link Listing}
 */
public record BlockTarget(
        @JsonProperty("scope") Scope scope,
        @JsonProperty("id") String id) {
    public enum Scope {
        LINK("link"),
        CAMPAIGN("campaign"),
        BRAND("brand"),
        HOST("host"),
        PAGE("page");

        private final String label;

        Scope(String label) {
            this.label = label;
        }

        /** Its name in audit actions, in events and in JSON. */
        @JsonValue
        public String label() {
            return label;
        }
    }

    public static BlockTarget of(Link link) {
        return new BlockTarget(Scope.LINK, link.key().id());
    }

    public static BlockTarget of(Campaign campaign) {
        return new BlockTarget(Scope.CAMPAIGN, campaign.id());
    }

    public static BlockTarget ofBrand(String brandId) {
        return new BlockTarget(Scope.BRAND, brandId);
    }

    public static BlockTarget of(Listing hostOrPage) {
        return new BlockTarget(hostOrPage.isHost() ? Scope.HOST : Scope.PAGE, hostOrPage.text());
    }

    /** An audit action or event about the target, such as {@code link.blocked}. */
    public String action(String verb) {
        return scope.label() + "." + verb;
    }

    /** The target's name on the stop list, if a block on it goes there rather than on its own item. */
    Optional<String> stopListEntry() {
        return switch (scope) {
            case LINK, CAMPAIGN -> Optional.empty();
            case BRAND -> Optional.of(StopList.brandEntry(id));
            case HOST, PAGE -> Optional.of(StopList.entryOf(Listing.ofText(id)));
        };
    }

    /** A page is audited under its host, since its own text may be too long for a key. */
    String auditSubject() {
        return scope == Scope.PAGE ? Listing.ofText(id).host() : id;
    }
}
