package waypost.housekeeping.domain;

import java.util.List;
import java.util.Set;
import waypost.management.domain.DomainHosting;
import waypost.management.domain.DomainRegistration;
import waypost.management.domain.DomainRegistry;
import waypost.management.domain.DomainRepository;

/** Gives a domain to the brand whose TXT record it bears. */
public record DnsVerifier(DomainRegistry registry, DomainRepository domains, TxtRecords dns) {
    /** Gives whether a registration is still waiting for its proof. */
    boolean verify(DomainHosting hosting) {
        List<DomainRegistration> registrations = domains.registrationsOf(hosting.domain());
        // The operator's word is not overruled by DNS.
        if (registrations.stream().allMatch(DomainRegistration::isVerified)
                || registrations.stream().anyMatch(DnsVerifier::isOperatorsChoice)) {
            return false;
        }
        Set<String> published = dns.at(DomainRegistration.proofName(hosting.domain()));
        List<DomainRegistration> proven = registrations.stream()
                .filter(registration -> published.contains(registration.proofValue()))
                .toList();
        // Records of two brands settle nothing, so a holder keeps the domain for as long as its own record stands.
        if (proven.size() == 1) {
            registry.verify("system", hosting, proven.getFirst().brandId(), DomainRegistration.Verifier.DNS);
        }
        return true;
    }

    private static boolean isOperatorsChoice(DomainRegistration registration) {
        return registration.verification() != null
                && registration.verification().by() == DomainRegistration.Verifier.OPERATOR;
    }
}
