package waypost.housekeeping.screening;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.http.Problem;
import waypost.link.Destination;
import waypost.office.Office;
import waypost.onboarding.Registration;
import waypost.onboarding.Registration.Content;
import waypost.onboarding.Registry;
import waypost.screening.Screening;

/** Removes the root and unknown-code redirects that a feed lists. They are no links, so a sweep does not find them. */
final class DomainRedirects {
    static final String TASK = "screen-domains";

    private static final Logger LOG = LoggerFactory.getLogger(DomainRedirects.class);

    private final Office office;
    private final Registry registry;

    DomainRedirects(Office office) {
        this.office = office;
        this.registry = new Registry(office);
    }

    /** Unverified registrations too, since verifying one puts its redirects in service without a check. */
    void screen() {
        office.tables()
                .queryAll(Registration.all())
                .map(item -> item.read(Registration.class))
                .filter(claim -> !screened(claim).equals(claim.content()))
                .forEach(this::removeListed);
    }

    private void removeListed(Registration claim) {
        try {
            registry.edit(Screening.KEY_ID, claim.domain(), claim.brandId(), this::screened);
            LOG.warn("Removed a listed redirect of brand {} from {}", claim.brandId(), claim.domain());
        } catch (Problem refused) {
            // The index may still show a registration that was released.
            if (refused.status() != 404) {
                throw refused;
            }
        }
    }

    private Content screened(Registration claim) {
        Content content = claim.content();
        return new Content(
                unlessListed(content.rootRedirect()),
                unlessListed(content.unknownRedirect()),
                content.robotsTxt(),
                content.appleAppSiteAssociation(),
                content.assetLinks());
    }

    private @Nullable Destination unlessListed(@Nullable Destination redirect) {
        return redirect == null || office.screening().inFeeds(redirect).isPresent() ? null : redirect;
    }
}
