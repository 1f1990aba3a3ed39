package waypost.housekeeping.domains;

import java.util.List;
import java.util.Set;
import waypost.onboarding.Hosting;
import waypost.onboarding.Registration;
import waypost.onboarding.Registry;

/** Gives a domain to the brand whose TXT record it bears. */
record Proofs(Registry registry, TxtRecords dns) {

    /** Gives whether a claim is still waiting for its proof. */
    boolean settle(Hosting hosting) {
        List<Registration> claims = registry.claimsTo(hosting.domain());
        // The operator's word is not overruled by DNS.
        if (claims.stream().allMatch(Registration::isVerified)
                || claims.stream().anyMatch(Proofs::isOperatorsChoice)) {
            return false;
        }
        Set<String> published = dns.at(Registration.proofName(hosting.domain()));
        List<Registration> proven = claims.stream()
                .filter(claim -> published.contains(claim.proofValue()))
                .toList();
        // Two proofs name no owner, so a holder keeps the domain for as long as its own record stands.
        if (proven.size() == 1) {
            registry.verify("system", hosting, proven.getFirst().brandId(), Registration.Verifier.DNS);
        }
        return true;
    }

    private static boolean isOperatorsChoice(Registration claim) {
        return claim.verification() != null && claim.verification().by() == Registration.Verifier.OPERATOR;
    }
}
