package waypost.aws;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import software.amazon.awssdk.services.cloudfront.CloudFrontClient;
import software.amazon.awssdk.services.cloudfront.model.CnameAlreadyExistsException;
import software.amazon.awssdk.services.cloudfront.model.Customizations;
import software.amazon.awssdk.services.cloudfront.model.DistributionTenant;
import software.amazon.awssdk.services.cloudfront.model.DnsConfigurationStatus;
import software.amazon.awssdk.services.cloudfront.model.DomainItem;
import software.amazon.awssdk.services.cloudfront.model.DomainStatus;
import software.amazon.awssdk.services.cloudfront.model.EntityAlreadyExistsException;
import software.amazon.awssdk.services.cloudfront.model.EntityLimitExceededException;
import software.amazon.awssdk.services.cloudfront.model.EntityNotFoundException;
import software.amazon.awssdk.services.cloudfront.model.GetDistributionTenantResponse;
import software.amazon.awssdk.services.cloudfront.model.InvalidArgumentException;
import software.amazon.awssdk.services.cloudfront.model.ManagedCertificateDetails;
import software.amazon.awssdk.services.cloudfront.model.ManagedCertificateRequest;
import software.amazon.awssdk.services.cloudfront.model.UpdateDistributionTenantRequest;
import software.amazon.awssdk.services.cloudfront.model.ValidationTokenHost;
import waypost.core.backend.Settings;
import waypost.core.domain.DistributionTenants;
import waypost.core.domain.Domain;
import waypost.lambda.Connector;
import waypost.lambda.SdkCalls;

/** One tenant to a domain. Its name follows from the domain, so a tenant whose creation got no reply is still found. */
public final class CloudFrontTenants implements DistributionTenants {
    private static final ManagedCertificateRequest NEW_CERTIFICATE = ManagedCertificateRequest.builder()
            .validationTokenHost(ValidationTokenHost.CLOUDFRONT)
            .build();

    private final CloudFrontClient cloudFront;
    private final Certificates certificates;
    private final String distributionId;
    private final String connectionGroupId;

    private CloudFrontTenants(Connector connector, String distributionId, String connectionGroupId) {
        this.cloudFront = connector.connect(CloudFrontClient.builder());
        this.certificates = new Certificates(connector);
        this.distributionId = distributionId;
        this.connectionGroupId = connectionGroupId;
    }

    /** None if the stack has no multi-tenant distribution. */
    public static Optional<DistributionTenants> from(Connector connector, Settings settings) {
        return settings.find("DOMAINS_DISTRIBUTION_ID")
                .map(id -> new CloudFrontTenants(connector, id, settings.require("DOMAINS_CONNECTION_GROUP_ID")));
    }

    @Override
    public Optional<Tenant> find(Domain domain) {
        return ifFound("read a tenant", () -> read(domain).distributionTenant())
                .map(tenant -> new Tenant(
                        tenant.enabled(),
                        "Deployed".equalsIgnoreCase(tenant.status()),
                        tenant.domains().stream().anyMatch(name -> name.status() == DomainStatus.ACTIVE),
                        customizations(tenant).certificate() == null
                                ? null
                                : customizations(tenant).certificate().arn()));
    }

    @Override
    public Outcome create(Domain domain) {
        return ask(
                "create a tenant",
                () -> cloudFront.createDistributionTenant(request -> request.name(nameOf(domain))
                        .distributionId(distributionId)
                        .connectionGroupId(connectionGroupId)
                        .domains(DomainItem.builder().domain(domain.name()).build())
                        .managedCertificateRequest(NEW_CERTIFICATE)
                        .enabled(true)));
    }

    @Override
    public Optional<Certificate> requestedCertificate(Domain domain) {
        return ifFound(
                        "read a tenant's certificate",
                        () -> cloudFront
                                .getManagedCertificateDetails(request -> request.identifier(nameOf(domain)))
                                .managedCertificateDetails())
                .filter(details -> details.certificateArn() != null)
                .map(details -> new Certificate(details.certificateArn(), statusOf(details)));
    }

    @Override
    public Outcome requestCertificate(Domain domain) {
        return ask(
                "request a certificate",
                () -> cloudFront.updateDistributionTenant(unchanged(domain)
                        .managedCertificateRequest(NEW_CERTIFICATE)
                        .build()));
    }

    @Override
    public void attach(Domain domain, String certificateArn) {
        SdkCalls.run("attach a certificate", () -> {
            UpdateDistributionTenantRequest now = unchanged(domain).build();
            Customizations.Builder next =
                    now.customizations() == null ? Customizations.builder() : now.customizations().toBuilder();
            cloudFront.updateDistributionTenant(now.toBuilder()
                    .customizations(next.certificate(certificate -> certificate.arn(certificateArn))
                            .build())
                    .build());
        });
    }

    @Override
    public void setEnabled(Domain domain, boolean enabled) {
        SdkCalls.run(
                "switch a tenant",
                () -> cloudFront.updateDistributionTenant(
                        unchanged(domain).enabled(enabled).build()));
    }

    @Override
    public boolean pointsAway(Domain domain) {
        return SdkCalls.call(
                "check a tenant's DNS",
                () -> cloudFront
                        .verifyDnsConfiguration(
                                request -> request.identifier(nameOf(domain)).domain(domain.name()))
                        .dnsConfigurationList()
                        .stream()
                        .anyMatch(dns -> dns.status() == DnsConfigurationStatus.INVALID_CONFIGURATION));
    }

    @Override
    public void delete(Domain domain) {
        ifFound("delete a tenant", () -> {
            GetDistributionTenantResponse now = read(domain);
            return cloudFront.deleteDistributionTenant(
                    request -> request.id(now.distributionTenant().id()).ifMatch(now.eTag()));
        });
    }

    @Override
    public Optional<Instant> validUntil(String certificateArn) {
        return certificates.validUntil(certificateArn);
    }

    @Override
    public boolean deleteCertificate(String certificateArn) {
        return certificates.delete(certificateArn);
    }

    /** Names are unique in the account, so the distribution's id keeps two stacks off each other's tenants. */
    private String nameOf(Domain domain) {
        return distributionId + "." + domain.name();
    }

    private GetDistributionTenantResponse read(Domain domain) {
        return cloudFront.getDistributionTenant(request -> request.identifier(nameOf(domain)));
    }

    /** An update that restates the tenant. It is read afresh, since a certificate's progress also changes the ETag. */
    private UpdateDistributionTenantRequest.Builder unchanged(Domain domain) {
        GetDistributionTenantResponse now = read(domain);
        DistributionTenant tenant = now.distributionTenant();
        return UpdateDistributionTenantRequest.builder()
                .id(tenant.id())
                .ifMatch(now.eTag())
                .distributionId(tenant.distributionId())
                .connectionGroupId(tenant.connectionGroupId())
                .domains(DomainItem.builder().domain(domain.name()).build())
                .customizations(tenant.customizations())
                .enabled(tenant.enabled());
    }

    private static Customizations customizations(DistributionTenant tenant) {
        return requireNonNullElse(
                tenant.customizations(), Customizations.builder().build());
    }

    private static Certificate.Status statusOf(ManagedCertificateDetails details) {
        return switch (details.certificateStatus()) {
            case ISSUED -> Certificate.Status.ISSUED;
            case INACTIVE, EXPIRED, VALIDATION_TIMED_OUT, REVOKED, FAILED -> Certificate.Status.UNUSABLE;
            case null, default -> Certificate.Status.PENDING;
        };
    }

    private static Outcome ask(String action, Runnable request) {
        return SdkCalls.call(action, () -> {
            try {
                request.run();
                return Outcome.ACCEPTED;
            } catch (EntityAlreadyExistsException ownEarlierAttempt) {
                return Outcome.ACCEPTED;
            } catch (CnameAlreadyExistsException e) {
                return Outcome.HELD_ELSEWHERE;
            } catch (EntityLimitExceededException e) {
                return Outcome.QUOTA_REACHED;
            } catch (InvalidArgumentException e) {
                // Only its wording tells a domain that does not point here yet from a fault of Waypost's.
                if (String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("ownership")) {
                    return Outcome.DNS_NOT_READY;
                }
                throw e;
            }
        });
    }

    private static <T> Optional<T> ifFound(String action, Supplier<T> request) {
        return SdkCalls.call(action, () -> {
            try {
                return Optional.ofNullable(request.get());
            } catch (EntityNotFoundException e) {
                return Optional.empty();
            }
        });
    }
}
