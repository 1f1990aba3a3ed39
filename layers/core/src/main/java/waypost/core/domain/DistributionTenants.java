package waypost.core.domain;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The tenants of this stack's multi-tenant distribution, by domain, and their certificates. Any call may throw {@link
 * StorageException}, and a change that throws may still have been made.
 */
public interface DistributionTenants {
    /**
     * @param deployed its last change has reached every edge
     * @param active CloudFront serves its domain
     * @param certificateArn the certificate attached to it
     */
    record Tenant(
            boolean enabled,
            boolean deployed,
            boolean active,
            @Nullable String certificateArn) {}

    /** The certificate that CloudFront last requested for a tenant. Being issued does not attach it. */
    record Certificate(String arn, Status status) {
        public enum Status {
            PENDING,
            ISSUED,
            UNUSABLE
        }
    }

    /** What CloudFront says when it is asked for a tenant or a certificate. */
    enum Outcome {
        ACCEPTED,
        DNS_NOT_READY,
        HELD_ELSEWHERE,
        QUOTA_REACHED
    }

    Optional<Tenant> find(Domain domain);

    /** Makes a tenant and requests its certificate. Making it twice is harmless. */
    Outcome create(Domain domain);

    Optional<Certificate> requestedCertificate(Domain domain);

    Outcome requestCertificate(Domain domain);

    void attach(Domain domain, String certificateArn);

    void setEnabled(Domain domain, boolean enabled);

    /** Whether CloudFront finds that the domain's DNS leads somewhere else. */
    boolean pointsAway(Domain domain);

    /** For a tenant that is disabled and deployed. */
    void delete(Domain domain);

    /** None if the certificate is expired, revoked or gone. */
    Optional<Instant> validUntil(String certificateArn);

    /** Gives false while something still uses the certificate. */
    boolean deleteCertificate(String certificateArn);
}
