package waypost.onboarding;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.link.Domain;
import waypost.storage.Index;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Query;
import waypost.storage.SortKeys;
import waypost.storage.TableName;
import waypost.storage.Write;

/**
 * What is true of a domain whoever claims it. It outlives a change of hands, as the CloudFront tenant does. Every
 * change to the domain's registrations also replaces this item, which puts those changes in one order.
 *
 * @param holder the brand whose registration is verified
 * @param wokenAt when someone last acted on the domain; checks grow rarer from then on
 * @param dueAt when to look at the domain next, if ever
 * @param version zero until it is stored
 */
public record Hosting(
        Domain domain,
        @Nullable String holder,
        Progress progress,
        Instant wokenAt,
        @Nullable Instant checkedAt,
        @Nullable Instant dueAt,
        long version) {

    private static final String DUE = "domains-due";

    /** The steps from a verified name to one that CloudFront serves. */
    public enum Stage {
        NO_TENANT,
        AWAITING_DNS,
        AWAITING_CERTIFICATE,
        ACTIVE
    }

    /** What keeps a domain from its next stage, or endangers its last. */
    public enum Obstacle {
        HELD_ELSEWHERE,
        QUOTA,
        CERTIFICATE_FAILED,
        POINTS_AWAY,
        RENEWAL_OVERDUE
    }

    /**
     * What CloudFront last said. Each step asks it afresh, and relies on this only for what it cannot tell.
     *
     * @param certificateArn the certificate to delete once the tenant has gone
     * @param certificateRequestedAt when the last one was asked for
     */
    public record Progress(
            Stage stage,
            @Nullable Obstacle obstacle,
            @Nullable String certificateArn,
            @Nullable Instant certificateRequestedAt,
            @Nullable Instant certificateExpiresAt) {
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

    static Hosting unused(Domain domain) {
        return new Hosting(domain, null, Progress.NONE, Instant.EPOCH, null, null, 0);
    }

    static String partition(Domain domain) {
        return "domain#" + domain.name();
    }

    static Key storageKey(Domain domain) {
        return TableName.CONTROL.key(partition(domain));
    }

    /** The domains to look at, longest overdue first. */
    public static Query dueBy(Instant time) {
        return Query.of(TableName.CONTROL, Index.BY_TOPIC, DUE).between(null, SortKeys.of(time));
    }

    Hosting woken(@Nullable String newHolder, Instant now) {
        // Leaving NO_TENANT before a tenant can be made means that a release always looks for one to remove.
        boolean starts = newHolder != null && progress.stage() == Stage.NO_TENANT;
        return new Hosting(
                domain,
                newHolder,
                starts ? progress.at(Stage.AWAITING_DNS, null) : progress,
                now,
                checkedAt,
                now,
                version);
    }

    public Hosting checked(Progress found, Instant now, @Nullable Instant next) {
        return new Hosting(domain, holder, found, wokenAt, now, next, version);
    }

    /** Stores this in place of the version that it was made from. */
    public Write write() {
        Item item = Item.of(
                storageKey(domain), new Hosting(domain, holder, progress, wokenAt, checkedAt, dueAt, version + 1));
        return Write.after(version, dueAt == null ? item : item.indexed(Index.BY_TOPIC, DUE, SortKeys.of(dueAt)));
    }
}
