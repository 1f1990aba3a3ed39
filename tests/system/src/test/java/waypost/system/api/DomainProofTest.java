package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.standin.LoopbackDns;

/** Proving a domain by its TXT record, with no operator. */
class DomainProofTest {

    @Test
    void theBrandWhoseRecordIsPublishedGetsTheDomain() {
        try (LoopbackDns dns = new LoopbackDns();
                Waypost waypost = Waypost.fresh(Waypost.OPTIONS.with("DNS_RESOLVER", dns.address()), Instant.now())) {
            BrandClient squatter = waypost.newBrand();
            BrandClient owner = waypost.newBrand();
            squatter.post("/v1/domains", Map.of("domain", "bücher.example")).expect(201);
            Answer claim = owner.post("/v1/domains", Map.of("domain", "bücher.example"))
                    .expect(201);

            dns.publish(claim.text("dnsRecords/0/name"), claim.text("dnsRecords/0/value"));
            waypost.run("advance-domains");

            assertThat(owner.get("/v1/domains").text("items/0/verifiedBy")).isEqualTo("dns");
            assertThat(squatter.get("/v1/domains").each("state")).containsExactly("unverified");
            Answer link = owner.create(Map.of("destination", "https://example.com/", "domain", "bücher.example"));
            assertThat(waypost.tap(link.text("shortUrl")).location()).isEqualTo("https://example.com/");
        }
    }
}
