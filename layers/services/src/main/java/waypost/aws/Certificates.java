package waypost.aws;

import java.time.Instant;
import java.util.Optional;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.acm.AcmClient;
import software.amazon.awssdk.services.acm.AcmServiceClientConfiguration;
import software.amazon.awssdk.services.acm.model.CertificateDetail;
import software.amazon.awssdk.services.acm.model.CertificateManagedBy;
import software.amazon.awssdk.services.acm.model.CertificateStatus;
import software.amazon.awssdk.services.acm.model.ResourceInUseException;
import software.amazon.awssdk.services.acm.model.ResourceNotFoundException;
import waypost.lambda.Connector;
import waypost.lambda.SdkCalls;

/** Tenants' certificates in ACM. CloudFront neither tells when one expires nor deletes it with its tenant. */
final class Certificates {
    private final AcmClient acm;

    /** They are in us-east-1 wherever the stack is; a plugin has the last word over the connector's region. */
    Certificates(Connector connector) {
        acm = connector.connect(AcmClient.builder()
                .addPlugin(client -> ((AcmServiceClientConfiguration.Builder) client).region(Region.US_EAST_1)));
    }

    Optional<Instant> validUntil(String arn) {
        return describe(arn)
                .filter(certificate -> certificate.status() == CertificateStatus.ISSUED)
                .map(CertificateDetail::notAfter);
    }

    /** The role may delete any of the account's, so this spares one that an operator attached to a tenant by hand. */
    boolean delete(String arn) {
        if (describe(arn)
                .filter(certificate -> certificate.managedBy() == CertificateManagedBy.CLOUDFRONT)
                .isEmpty()) {
            return true;
        }
        return SdkCalls.call("delete a certificate", () -> {
            try {
                acm.deleteCertificate(request -> request.certificateArn(arn));
                return true;
            } catch (ResourceNotFoundException alreadyGone) {
                return true;
            } catch (ResourceInUseException e) {
                return false;
            }
        });
    }

    private Optional<CertificateDetail> describe(String arn) {
        return SdkCalls.call("describe a certificate", () -> {
            try {
                return Optional.of(acm.describeCertificate(request -> request.certificateArn(arn))
                        .certificate());
            } catch (ResourceNotFoundException gone) {
                return Optional.empty();
            }
        });
    }
}
