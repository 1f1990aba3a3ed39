package waypost.create;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.domain.Domain;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;
import waypost.management.api.ApiJson;
import waypost.management.api.Idempotency;
import waypost.management.brand.Brand;
import waypost.management.link.Codes;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkRequest;
import waypost.management.link.LinkSettingsCheck;
import waypost.management.office.Office;

/** Checks a request and claims a code for it, with one conditional put. */
final class LinkCreator {
    /** With a thousand times the planned links, this many clashes in a row would still be rare. */
    private static final int MAX_CANDIDATES = 20;

    private final Office office;
    private final LinkSettingsCheck terms;
    private final Supplier<Stream<Code>> generatedCodes;

    LinkCreator(Office office, Supplier<Stream<Code>> generatedCodes) {
        this.office = office;
        this.terms = new LinkSettingsCheck(office.destinations());
        this.generatedCodes = generatedCodes;
    }

    Link create(Brand brand, String keyId, JsonNode body, Idempotency.@Nullable Attempt attempt) {
        LinkRequest request = ApiJson.bind(body, LinkRequest.class);
        // A repeat gets its link even if the request would no longer pass, say because its expiry has come.
        Optional<Link> earlier = madeBy(attempt);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        Instant now = office.clock().instant();
        Campaign campaign = campaign(brand, request);
        Domain domain = domain(brand, request, campaign);
        Stream<Code> candidates = request.alias() == null
                ? generatedCodes.get().limit(MAX_CANDIDATES)
                : Stream.of(Codes.alias(domain, request.alias()));
        LinkSettings checked = withExpiry(
                terms.check(brand, request, campaign, null),
                body.has("expiresAt") ? null : brand.defaultExpiryDays(),
                now);
        office.allowances().checkLinks(brand, 1);

        Creation creation = new Creation(Tokens.random(16), now, keyId, null, null);
        return candidates
                .flatMap(code ->
                        claim(Link.created(new LinkKey(domain, code), brand.id(), creation, checked), brand, attempt)
                                .stream())
                .findFirst()
                .orElseThrow(() -> request.alias() == null
                        ? Problem.unavailable("No free code was found. Try again.")
                        : Problem.conflict(
                                "alias_taken",
                                "The alias '" + request.alias()
                                        + "' is taken. A code is never reused, even after its link is deleted."));
    }

    /** Two callers can both see a code as free; only the write knows who got it. */
    private Optional<Link> claim(Link link, Brand brand, Idempotency.@Nullable Attempt attempt) {
        List<Write> writes = new ArrayList<>(List.of(new Write.PutIfAbsent(link.toItem())));
        writes.addAll(LinkRepository.hostPointers(link));
        if (attempt != null) {
            writes.add(office.idempotency().record(attempt, link.key().id()));
        }
        if (write(writes, link)) {
            office.allowances().countLinks(brand, 1);
            return Optional.of(link);
        }
        return madeBy(attempt);
    }

    /** A put whose reply was lost has failed, or has been retried and refused by its own item. The ticket tells. */
    private boolean write(List<Write> writes, Link link) {
        try {
            return (writes.size() == 1
                            ? office.tables().write(writes.getFirst())
                            : office.tables().transact(writes))
                    || isStored(link);
        } catch (StorageException e) {
            if (isStored(link)) {
                return true;
            }
            throw e;
        }
    }

    private boolean isStored(Link link) {
        return office.links()
                .find(link.key())
                .filter(holder ->
                        holder.creation().ticket().equals(link.creation().ticket()))
                .isPresent();
    }

    private Optional<Link> madeBy(Idempotency.@Nullable Attempt attempt) {
        return Optional.ofNullable(attempt)
                .flatMap(office.idempotency()::made)
                .map(LinkKey::fromId)
                .flatMap(office.links()::find);
    }

    private @Nullable Campaign campaign(Brand brand, LinkRequest request) {
        String id = request.campaignId();
        return id == null
                ? null
                : office.campaigns()
                        .find(brand, id)
                        .orElseThrow(() -> Problem.invalid("campaignId", "the brand has no such campaign"));
    }

    private Domain domain(Brand brand, LinkRequest request, @Nullable Campaign campaign) {
        String name = request.domain() == null && campaign != null
                ? office.shortUrls().hostOf(campaign.domain())
                : request.domain();
        return office.ownDomains().require(brand, "domain", name);
    }

    private static LinkSettings withExpiry(LinkSettings settings, @Nullable Integer defaultDays, Instant now) {
        if (settings.expiresAt() != null && !settings.expiresAt().isAfter(now)) {
            throw Problem.invalid("expiresAt", "this is in the past");
        }
        return settings.campaignId() == null && defaultDays != null
                ? settings.expiringAt(now.plus(Duration.ofDays(defaultDays)))
                : settings;
    }
}
