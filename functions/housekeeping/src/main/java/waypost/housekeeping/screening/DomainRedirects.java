package waypost.housekeeping.screening;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Stored;
import waypost.management.domain.DomainRegistration;
import waypost.management.domain.DomainRegistration.Content;
import waypost.management.domain.DomainRegistry;
import waypost.management.domain.DomainRepository;
import waypost.management.url.Screening;

/** Removes the root and unknown-code redirects that a feed lists. They are no links, so a sweep does not find them. */
public final class DomainRedirects {
    public static final String TASK = "screen-domains";

    private static final Logger LOG = LoggerFactory.getLogger(DomainRedirects.class);

    private static final int DOMAINS_PER_STEP = 100;

    /** A page of all registrations. */
    public record Checkpoint(
            @JsonProperty("cursor") @Nullable String cursor) implements Stored {}

    private final DomainRepository domains;
    private final DomainRegistry registry;
    private final Screening screening;

    public DomainRedirects(DomainRepository domains, DomainRegistry registry, Screening screening) {
        this.domains = domains;
        this.registry = registry;
        this.screening = screening;
    }

    /** Unverified registrations too, since verifying one puts its redirects in service without a check. */
    public Optional<Checkpoint> step(Checkpoint from) {
        Page<DomainRegistration> page = domains.pageOfAll(new PageRequest(DOMAINS_PER_STEP, from.cursor()));
        page.items().stream()
                .filter(registration -> !screened(registration).equals(registration.content()))
                .forEach(this::removeListed);
        return Optional.ofNullable(page.nextCursor()).map(Checkpoint::new);
    }

    private void removeListed(DomainRegistration registration) {
        try {
            registry.edit(Screening.KEY_ID, registration.domain(), registration.brandId(), this::screened);
            LOG.warn("Removed a listed redirect of brand {} from {}", registration.brandId(), registration.domain());
        } catch (Problem refused) {
            // The index may still show a registration that was released.
            if (refused.status() != 404) {
                throw refused;
            }
        }
    }

    private Content screened(DomainRegistration registration) {
        Content content = registration.content();
        return new Content(
                unlessListed(content.rootRedirect()),
                unlessListed(content.unknownRedirect()),
                content.robotsTxt(),
                content.appleAppSiteAssociation(),
                content.assetLinks());
    }

    private @Nullable Destination unlessListed(@Nullable Destination redirect) {
        return redirect == null || screening.inFeeds(redirect).isPresent() ? null : redirect;
    }
}
