package waypost.management.domain;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import waypost.management.api.Warning;

/** A registration as the API shows it. */
public record DomainView(
        @JsonPropertyDescription("In ASCII, as DNS and the Host header spell it")
        String domain,

        String brandId,
        State state,

        @JsonPropertyDescription("Whether the brand may make links on the domain")
        boolean verified,

        @JsonPropertyDescription("What the brand should do now, for people to read")
        String nextStep,

        @JsonPropertyDescription("The records to add at the domain's DNS provider")
        List<DnsRecord> dnsRecords,

        @Nullable String rootRedirect,
        @Nullable String unknownRedirect,
        @Nullable String robotsTxt,
        @Nullable JsonNode appleAppSiteAssociation,
        @Nullable JsonNode assetLinks,
        Instant createdAt,
        @Nullable Instant verifiedAt,
        DomainRegistration.@Nullable Verifier verifiedBy,

        @JsonPropertyDescription("When the domain's last check ran. It asked nothing unless the domain is checkable")
        @Nullable
        Instant checkedAt,

        @JsonPropertyDescription("Whether a check can move the domain on. If not, only the operator can")
        boolean checkable,

        @JsonPropertyDescription("The last look for the TXT record, while the domain is unverified") @Nullable
        LookupView lookup,

        @Nullable Instant certificateExpiresAt,
        long version,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Warning> warnings) {
    /** {@code VERIFIED} is the last state where there is no CloudFront to go on to. */
    public enum State {
        UNVERIFIED,
        VERIFIED,
        AWAITING_DNS,
        AWAITING_CERTIFICATE,
        ACTIVE
    }

    public enum Outcome {
        FAILED,
        NO_RECORD,
        OTHER_VALUE,
        FOUND
    }

    public record LookupView(
            Instant at,
            Outcome outcome,

            @JsonPropertyDescription("The outcome, for people to read")
            String detail,

            @JsonPropertyDescription("Up to 10 of the TXT records that were found, each cut to 100 characters")
            List<String> values) {}

    public record DnsRecord(String type, String name, String value) {}

    static DomainView of(
            DomainRegistration registration,
            DomainHosting hosting,
            DomainInstructions instructions,
            List<Warning> warnings) {
        DomainRegistration.Content content = registration.content();
        DomainRegistration.Verification proof = registration.verification();
        Instant checkedAt = hosting.checkedAt();
        return new DomainView(
                registration.domain().name(),
                registration.brandId(),
                instructions.state(registration, hosting),
                proof != null,
                instructions.nextStep(registration, hosting),
                instructions.records(registration),
                Objects.toString(content.rootRedirect(), null),
                Objects.toString(content.unknownRedirect(), null),
                content.robotsTxt(),
                content.appleJson(),
                content.assetLinksJson(),
                registration.createdAt(),
                proof == null ? null : proof.at(),
                proof == null ? null : proof.by(),
                checkedAt == null || checkedAt.isBefore(registration.createdAt()) ? null : checkedAt,
                instructions.isCheckable(registration),
                instructions.lookup(registration, hosting).orElse(null),
                proof == null ? null : hosting.progress().certificateExpiresAt(),
                registration.version(),
                warnings);
    }
}
