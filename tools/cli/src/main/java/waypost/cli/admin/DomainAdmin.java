package waypost.cli.admin;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.Confirmation;
import waypost.cli.command.NameLookup;
import waypost.cli.command.Paging;
import waypost.cli.command.SearchWords;

@Command(
        name = "domains",
        description = "See every brand's domains, vouch for one, or take it away.",
        footer = "  waypost admin domains verify go.shop.example")
final class DomainAdmin extends ApiCommand {
    static final class Claim {
        @Parameters(paramLabel = "DOMAIN", description = "Such as go.shop.example.")
        private String domain = "";

        @Option(names = "--brand", paramLabel = "BRAND", description = "Needed when several brands have registered it.")
        private @Nullable String brand;
    }

    @Command(description = "List or search registrations, by name.")
    void list(
            @Parameters(arity = "0..1", paramLabel = "DOMAIN", description = "Only those of this domain.") @Nullable
                    String domain,
            @Mixin SearchWords search,
            @Mixin Paging paging) {
        paging.print(
                output(),
                search.narrow(api().get("/v1/admin/domains").query("domain", domain)),
                "domains",
                "domain",
                "brandId",
                "state",
                "verifiedBy");
    }

    @Command(description = "Mark a domain verified, without its DNS record.")
    void verify(
            @Mixin Claim claim,
            @Option(
                            names = "--take-over",
                            description = "Take it from the brand that holds it, whose links on it stop.")
                    boolean takeOver) {
        String brandId = NameLookup.brandIdIfAny(api(), claim.brand);
        if (takeOver) {
            JsonNode loss = holdersLoss(claim);
            if (brandId != null && !brandId.equals(loss.path("brandId").asText())) {
                output().warn(loss);
            }
        }
        Fields request = new Fields().with("brandId", brandId).with("takeOver", takeOver);
        JsonNode domain = api().post("/v1/admin/domains/{}/verify", claim.domain)
                .body(request)
                .send();
        output().print(domain, () -> {
            JsonNode brand = api().get(
                            "/v1/admin/brands/{}", domain.path("brandId").asText())
                    .send();
            terminal()
                    .say(domain.path("domain").asText() + " is verified for "
                            + brand.path("name").asText() + ".");
        });
    }

    @Command(description = "Take a domain from a brand, which stops its links there.")
    void remove(@Mixin Claim claim, @Mixin Confirmation confirmation) {
        String brandId = NameLookup.brandIdIfAny(api(), claim.brand);
        JsonNode loss = holdersLoss(claim);
        if (brandId == null || brandId.equals(loss.path("brandId").asText())) {
            output().warn(loss);
        }
        confirmation.require(terminal(), "Remove " + claim.domain + "?");
        ApiCall removal = api().delete("/v1/admin/domains/{}", claim.domain).query("brandId", brandId);
        output().done(removal.send(), "Removed " + claim.domain + ".");
    }

    private JsonNode holdersLoss(Claim claim) {
        return api().get("/v1/admin/domains/{}/removal", claim.domain).send();
    }
}
