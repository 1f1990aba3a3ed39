package waypost.housekeeping.domain;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import waypost.management.domain.DomainHosting;
import waypost.management.domain.DomainRegistration;
import waypost.management.domain.DomainRegistry;
import waypost.management.domain.DomainRepository;
import waypost.management.domain.TxtLookup;

/** Gives a domain to the brand whose TXT record it bears. */
public record DnsVerifier(DomainRegistry registry, DomainRepository domains, TxtRecords dns) {
    /** Gives what DNS said, if a registration was waiting for its proof. */
    Optional<TxtLookup> verify(DomainHosting hosting, Instant now) {
        List<DomainRegistration> registrations = domains.registrationsOf(hosting.domain());
        if (registrations.stream().allMatch(DomainRegistration::isVerified)) {
            return Optional.empty();
        }
        TxtLookup lookup = dns.at(DomainRegistration.proofName(hosting.domain()), now);
        List<DomainRegistration> proven = registrations.stream()
                .filter(registration -> lookup.values().contains(registration.proofValue()))
                .toList();
        // Records of two brands settle nothing, so a holder keeps the domain for as long as its own record stands.
        // Nor does DNS overrule the operator's word.
        if (proven.size() == 1 && registrations.stream().noneMatch(DnsVerifier::isOperatorsChoice)) {
            registry.verify("system", hosting, proven.getFirst().brandId(), DomainRegistration.Verifier.DNS);
        }
        return Optional.of(lookup);
    }

    private static boolean isOperatorsChoice(DomainRegistration registration) {
        return registration.verification() != null
                && registration.verification().by() == DomainRegistration.Verifier.OPERATOR;
    }
}
