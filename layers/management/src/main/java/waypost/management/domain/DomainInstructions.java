package waypost.management.domain;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.management.api.Warning;
import waypost.management.domain.DomainView.DnsRecord;
import waypost.management.domain.DomainView.Outcome;
import waypost.management.domain.DomainView.State;

/**
 * Tells a brand where its domain stands and what to do next.
 *
 * @param routingEndpoint CloudFront's name for branded domains; none where the operator routes them
 * @param checksDns whether anything looks for the TXT record
 */
public record DomainInstructions(@Nullable String routingEndpoint, boolean checksDns) {
    State state(DomainRegistration registration, DomainHosting hosting) {
        if (!registration.isVerified()) {
            return State.UNVERIFIED;
        }
        if (routingEndpoint == null) {
            return State.VERIFIED;
        }
        return switch (hosting.progress().stage()) {
            case NO_TENANT, AWAITING_DNS -> State.AWAITING_DNS;
            case AWAITING_CERTIFICATE -> State.AWAITING_CERTIFICATE;
            case ACTIVE -> State.ACTIVE;
        };
    }

    /** Whether a check has anything to ask: DNS for a proof, or CloudFront after that. */
    boolean isCheckable(DomainRegistration registration) {
        return registration.isVerified() ? routingEndpoint != null : checksDns;
    }

    List<Warning> warningsOfCheck(DomainRegistration registration) {
        if (isCheckable(registration)) {
            return List.of();
        }
        return List.of(
                registration.isVerified()
                        ? new Warning("nothing_to_check", "The domain is verified, and there is nothing more to check.")
                        : new Warning(
                                "operator_must_verify",
                                "Nothing will be checked, because Waypost is not set up to look at DNS here. Ask the operator to verify the domain."));
    }

    /** What the last look for the registration's proof found, while that proof is awaited. */
    Optional<DomainView.LookupView> lookup(DomainRegistration registration, DomainHosting hosting) {
        return Optional.ofNullable(hosting.lookup())
                .filter(lookup ->
                        checksDns && !registration.isVerified() && !lookup.at().isBefore(registration.createdAt()))
                .map(lookup -> describe(lookup, registration));
    }

    List<DnsRecord> records(DomainRegistration registration) {
        DnsRecord proof =
                new DnsRecord("TXT", DomainRegistration.proofName(registration.domain()), registration.proofValue());
        return routingEndpoint == null
                ? List.of(proof)
                : List.of(proof, new DnsRecord("CNAME", registration.domain().name(), routingEndpoint));
    }

    String nextStep(DomainRegistration registration, DomainHosting hosting) {
        DomainHosting.Obstacle obstacle = hosting.progress().obstacle();
        if (registration.isVerified() && obstacle != null) {
            return remedy(obstacle);
        }
        return switch (state(registration, hosting)) {
            // The same words whether or not another brand holds the domain, which is that brand's business.
            case UNVERIFIED ->
                checksDns
                        ? "Add the TXT record at the domain's DNS provider, keep it there, and remove any other waypost-verification"
                                + " record at that name. If that does not verify the domain, ask the operator."
                        : "Ask the operator to verify the domain. Waypost is not set up to look at DNS here, so adding the record does not verify it.";
            case VERIFIED -> "The domain is the brand's, and takes links. Ask the operator where its DNS should point.";
            case AWAITING_DNS ->
                "Add the CNAME record at the domain's DNS provider. A zone's apex cannot have one: give it an alias record to the"
                        + " same value, and a TXT record with that value at _cf-challenge." + registration.domain()
                        + ".";
            case AWAITING_CERTIFICATE -> "Wait for the certificate, and leave the DNS records in place.";
            case ACTIVE -> "Nothing. Leave the DNS records in place, so that the certificate renews.";
        };
    }

    private static DomainView.LookupView describe(TxtLookup lookup, DomainRegistration registration) {
        Outcome outcome;
        if (lookup.error() != null) {
            outcome = Outcome.FAILED;
        } else if (lookup.values().contains(registration.proofValue())) {
            outcome = Outcome.FOUND;
        } else {
            outcome = lookup.values().isEmpty() ? Outcome.NO_RECORD : Outcome.OTHER_VALUE;
        }
        String name = DomainRegistration.proofName(registration.domain());
        String detail = switch (outcome) {
            case FAILED -> "The look-up of " + name + " failed. " + lookup.error();
            case NO_RECORD -> "There was no TXT record at " + name + ". A new one can take a while to show.";
            case OTHER_VALUE -> "No TXT record at " + name + " had this brand's value.";
            case FOUND ->
                "The TXT record was there, but did not verify the domain. Remove any other waypost-verification record at "
                        + name + ", or ask the operator.";
        };
        return new DomainView.LookupView(lookup.at(), outcome, detail, lookup.values());
    }

    private static String remedy(DomainHosting.Obstacle obstacle) {
        return switch (obstacle) {
            case HELD_ELSEWHERE ->
                "Another CloudFront distribution or tenant has this name. Remove the name there; Waypost then goes on.";
            case QUOTA -> "Ask the operator to raise the AWS quota of distribution tenants or of certificates.";
            case CERTIFICATE_FAILED ->
                "No certificate could be issued. Check the CNAME record, and that any CAA record allows amazon.com."
                        + " Waypost keeps trying.";
            case POINTS_AWAY -> "The domain no longer points at Waypost. Restore its CNAME record.";
            case RENEWAL_OVERDUE ->
                "The certificate has not renewed, and links will fail when it expires. Check the CNAME record, and"
                        + " that any CAA record allows amazon.com.";
        };
    }
}
