package waypost.housekeeping.domain;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.DistributionTenants;
import waypost.core.domain.DistributionTenants.Certificate;
import waypost.core.domain.DistributionTenants.Outcome;
import waypost.core.domain.DistributionTenants.Tenant;
import waypost.core.domain.Domain;
import waypost.management.domain.DomainHosting.Obstacle;
import waypost.management.domain.DomainHosting.Progress;
import waypost.management.domain.DomainHosting.Stage;

/**
 * Takes a domain one step towards being served, or towards having no tenant. The step follows from what CloudFront
 * says now, so a run that died at any point is taken up by the next.
 */
public record TenantSteps(DistributionTenants tenants, Clock clock) {
    /** ACM renews 45 days ahead, so by now it has been failing for two weeks. */
    private static final Duration RENEWAL_OVERDUE = Duration.ofDays(30);

    /** ACM takes 5,000 requests a year from an account, which one hopeless domain must not use up. */
    private static final Duration BETWEEN_REQUESTS = Duration.ofDays(1);

    Progress serve(Domain domain, Progress last) {
        Tenant tenant = tenants.find(domain).orElse(null);
        if (tenant == null) {
            return after(tenants.create(domain), last.at(Stage.AWAITING_DNS, null));
        }
        if (!tenant.enabled()) {
            tenants.setEnabled(domain, true);
            return last.at(Stage.AWAITING_CERTIFICATE, null);
        }
        String arn = tenant.certificateArn();
        if (arn == null) {
            return obtainCertificate(domain, last.at(Stage.AWAITING_CERTIFICATE, null));
        }
        Instant expiresAt = tenants.validUntil(arn).orElse(null);
        if (expiresAt == null) {
            // A revoked certificate has no days left either, whatever date it bears.
            return obtainCertificate(
                    domain, last.withCertificate(arn, clock.instant()).at(Stage.AWAITING_CERTIFICATE, null));
        }
        Obstacle danger = tenants.pointsAway(domain)
                ? Obstacle.POINTS_AWAY
                : clock.instant().plus(RENEWAL_OVERDUE).isAfter(expiresAt) ? Obstacle.RENEWAL_OVERDUE : null;
        return replacing(last, arn, expiresAt).at(tenant.active() ? Stage.ACTIVE : Stage.AWAITING_CERTIFICATE, danger);
    }

    Progress remove(Domain domain, Progress last) {
        Tenant tenant = tenants.find(domain).orElse(null);
        if (tenant == null) {
            return last.certificateArn() == null || tenants.deleteCertificate(last.certificateArn())
                    ? Progress.NONE
                    : last;
        }
        if (tenant.enabled()) {
            tenants.setEnabled(domain, false);
        }
        String arn = tenants.requestedCertificate(domain).map(Certificate::arn).orElse(last.certificateArn());
        if (arn != null && !arn.equals(last.certificateArn())) {
            // Once the tenant has gone, nothing else knows its certificate. So store that first.
            return replacing(last, arn, null).at(Stage.AWAITING_DNS, null);
        }
        if (!tenant.enabled() && tenant.deployed()) {
            tenants.delete(domain);
        }
        return (arn == null ? last : last.withCertificate(arn, null)).at(Stage.AWAITING_DNS, null);
    }

    private Progress obtainCertificate(Domain domain, Progress last) {
        Certificate certificate = tenants.requestedCertificate(domain).orElse(null);
        Progress known = certificate == null || last.certificateExpiresAt() != null
                ? last
                : replacing(last, certificate.arn(), null);
        if (certificate != null && certificate.status() == Certificate.Status.ISSUED) {
            tenants.attach(domain, certificate.arn());
            return known;
        }
        if (tenants.pointsAway(domain)) {
            return known.at(Stage.AWAITING_DNS, Obstacle.POINTS_AWAY);
        }
        if (certificate != null && certificate.status() == Certificate.Status.PENDING) {
            return known;
        }
        Instant requestedAt = known.certificateRequestedAt();
        return requestedAt != null && clock.instant().isBefore(requestedAt.plus(BETWEEN_REQUESTS))
                ? known.at(Stage.AWAITING_CERTIFICATE, certificate == null ? null : Obstacle.CERTIFICATE_FAILED)
                : after(tenants.requestCertificate(domain), known);
    }

    /** Failed and expired certificates count towards ACM's quota until they are deleted. */
    private Progress replacing(Progress last, String arn, @Nullable Instant expiresAt) {
        if (last.certificateArn() != null && !last.certificateArn().equals(arn)) {
            tenants.deleteCertificate(last.certificateArn());
        }
        return last.withCertificate(arn, expiresAt);
    }

    private Progress after(Outcome outcome, Progress last) {
        return switch (outcome) {
            case ACCEPTED -> last.requested(clock.instant());
            case DNS_NOT_READY -> last.at(Stage.AWAITING_DNS, null);
            case HELD_ELSEWHERE -> last.at(last.stage(), Obstacle.HELD_ELSEWHERE);
            case QUOTA_REACHED -> last.at(last.stage(), Obstacle.QUOTA);
        };
    }
}
