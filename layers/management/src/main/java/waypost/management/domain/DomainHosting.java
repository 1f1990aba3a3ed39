package waypost.management.domain;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.storage.Stored;

/**
 * How a domain is served, whichever brand has registered it. It outlives a change of hands, as the CloudFront tenant does. Every
 * change to the domain's registrations also replaces this item, which puts those changes in one order.
 *
 * @param holder the brand whose registration is verified
 * @param touchedAt when someone last acted on the domain; checks grow rarer from then on
 * @param dueAt when to look at the domain next, if ever
 * @param lookup the last look for a proof
 * @param version zero until it is stored
 */
public record DomainHosting(
        @JsonProperty("domain") Domain domain,
        @JsonProperty("holder") @Nullable String holder,
        @JsonProperty("progress") Progress progress,
        @JsonProperty("wokenAt") Instant touchedAt,
        @JsonProperty("checkedAt") @Nullable Instant checkedAt,
        @JsonProperty("dueAt") @Nullable Instant dueAt,
        @JsonProperty("lookup") @Nullable TxtLookup lookup,
        @JsonProperty("version") long version)
        implements Stored {
    /** The steps from a verified name to one that CloudFront serves. */
    public enum Stage {
        @JsonProperty("no_tenant")
        NO_TENANT,
        @JsonProperty("awaiting_dns")
        AWAITING_DNS,
        @JsonProperty("awaiting_certificate")
        AWAITING_CERTIFICATE,
        @JsonProperty("active")
        ACTIVE
    }

    /** What keeps a domain from its next stage, or endangers its last. */
    public enum Obstacle {
        @JsonProperty("held_elsewhere")
        HELD_ELSEWHERE,
        @JsonProperty("quota")
        QUOTA,
        @JsonProperty("certificate_failed")
        CERTIFICATE_FAILED,
        @JsonProperty("points_away")
        POINTS_AWAY,
        @JsonProperty("renewal_overdue")
        RENEWAL_OVERDUE
    }

    /**
     * What CloudFront last said. Each step asks it afresh, and relies on this only for what it cannot tell.
     *
     * @param certificateArn the certificate to delete once the tenant has gone
     * @param certificateRequestedAt when the last one was asked for
     */
    public record Progress(
            @JsonProperty("stage") Stage stage,
            @JsonProperty("obstacle") @Nullable Obstacle obstacle,
            @JsonProperty("certificateArn") @Nullable String certificateArn,

            @JsonProperty("certificateRequestedAt") @Nullable
            Instant certificateRequestedAt,

            @JsonProperty("certificateExpiresAt") @Nullable Instant certificateExpiresAt) {
        public static final Progress NONE = new Progress(Stage.NO_TENANT, null, null, null, null);

        public Progress at(Stage newStage, @Nullable Obstacle newObstacle) {
            return new Progress(newStage, newObstacle, certificateArn, certificateRequestedAt, certificateExpiresAt);
        }

        public Progress requested(Instant now) {
            return new Progress(Stage.AWAITING_CERTIFICATE, null, certificateArn, now, certificateExpiresAt);
        }

        public Progress withCertificate(String arn, @Nullable Instant expiresAt) {
            return new Progress(stage, obstacle, arn, certificateRequestedAt, expiresAt);
        }
    }

    static DomainHosting unused(Domain domain) {
        return new DomainHosting(domain, null, Progress.NONE, Instant.EPOCH, null, null, null, 0);
    }

    DomainHosting dueNow(@Nullable String newHolder, Instant now) {
        // Leaving NO_TENANT before a tenant can be made means that a release always looks for one to remove.
        boolean starts = newHolder != null && progress.stage() == Stage.NO_TENANT;
        return new DomainHosting(
                domain,
                newHolder,
                starts ? progress.at(Stage.AWAITING_DNS, null) : progress,
                now,
                checkedAt,
                now,
                lookup,
                version);
    }

    public DomainHosting checked(Progress found, Instant now, @Nullable Instant next) {
        return new DomainHosting(domain, holder, found, touchedAt, now, next, lookup, version);
    }

    public DomainHosting lookedUp(TxtLookup latest) {
        return new DomainHosting(domain, holder, progress, touchedAt, checkedAt, dueAt, latest.abridged(), version);
    }

    /** The same, as it is stored in place of this version. */
    DomainHosting nextVersion() {
        return new DomainHosting(domain, holder, progress, touchedAt, checkedAt, dueAt, lookup, version + 1);
    }
}
