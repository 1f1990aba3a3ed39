package waypost.cli.admin;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.brand.Preferences;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.Clear;
import waypost.cli.command.NameLookup;
import waypost.cli.command.Paging;
import waypost.cli.command.SearchWords;
import waypost.cli.links.SearchOptions;
import waypost.cli.stats.UsageOptions;

@Command(name = "brands", description = "Let brands in, set their limits, and suspend them.")
final class BrandAdmin extends ApiCommand {
    private static final String BRAND = "/v1/admin/brands/{}";

    static final class BrandName {
        @Parameters(index = "0", paramLabel = "BRAND", description = NameLookup.BRAND_HELP)
        private String idOrName = "";
    }

    static final class BrandOptions {
        @Option(
                names = "--destination-hosts",
                paramLabel = "HOST",
                split = ",",
                description =
                        "Where its links may lead: shop.example is that host, '*.shop.example' its subdomains, '*' any.")
        private @Nullable List<String> hosts;

        @Option(
                names = "--app-schemes",
                paramLabel = "SCHEME",
                split = ",",
                description = "Schemes that links may lead to, such as shopapp.")
        private @Nullable List<String> appSchemes;

        @Option(names = "--requests-per-minute", paramLabel = "N", description = "Its limit on API calls.")
        private @Nullable Long requestsPerMinute;

        @Option(names = "--links-per-month", paramLabel = "N", description = "Its limit on new links.")
        private @Nullable Long linksPerMonth;

        @Mixin
        private Preferences preferences = new Preferences();

        Fields fields(@Nullable String name) {
            return preferences
                    .fields()
                    .with("name", name)
                    .with("destinationHosts", hosts)
                    .with("appSchemes", appSchemes)
                    .with("requestsPerMinute", requestsPerMinute)
                    .with("linksPerMonth", linksPerMonth);
        }
    }

    @Command(
            description = "Let a brand in, and print its first key.",
            footer = "  waypost admin brands create Shop --destination-hosts shop.example")
    void create(
            @Parameters(paramLabel = "NAME", description = "The brand's name.") String name,
            @Mixin BrandOptions options) {
        output().showOnce(
                        api().post("/v1/admin/brands")
                                .body(options.fields(name))
                                .send(),
                        "key");
    }

    @Command(description = "List or search brands, newest first.")
    void list(@Mixin SearchWords search, @Mixin Paging paging) {
        paging.print(
                output(),
                search.narrow(api().get("/v1/admin/brands")),
                "brands",
                "id",
                "name",
                "destinationHosts",
                "suspension",
                "state",
                "block");
    }

    @Command(description = "Show a brand.")
    void show(@Mixin BrandName brand) {
        output().show(api().get(BRAND, id(brand)).send());
    }

    @Command(description = "Change a brand's hosts, limits or preferences.")
    void edit(
            @Mixin BrandName brand,
            @Option(names = "--name", paramLabel = "NAME", description = "A new name.") @Nullable String name,
            @Mixin BrandOptions options,
            @Mixin Clear clear) {
        output().show(api().patch(BRAND, id(brand))
                .body(clear.with(options.fields(name)))
                .send());
    }

    @Command(description = "Stop a brand from making or editing anything. It stops none of its links.")
    void suspend(
            @Mixin BrandName brand,
            @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "The brand sees this.")
                    String reason) {
        JsonNode after = api().post(BRAND + "/suspend", id(brand))
                .body(new Fields().with("reason", reason))
                .send();
        output().done(after, after.path("name").asText() + " is suspended.");
    }

    @Command(description = "Lift a brand's suspension.")
    void resume(@Mixin BrandName brand) {
        JsonNode after = api().post(BRAND + "/resume", id(brand)).send();
        output().done(
                        after,
                        after.path("name").asText() + " is no longer suspended."
                                + (after.hasNonNull("block") ? " Its links are still blocked." : ""));
    }

    @Command(description = "Lift the block on a brand's links.")
    void unblock(@Mixin BrandName brand) {
        JsonNode found = api().get(BRAND, id(brand)).send();
        if (found.hasNonNull("blockId")) {
            BlockAdmin.lift(this, found.path("blockId").asText());
        } else {
            output().done(found, found.path("name").asText() + " is not blocked.");
        }
    }

    @Command(description = "List or search a brand's campaigns.")
    void campaigns(@Mixin BrandName brand, @Mixin SearchWords search, @Mixin Paging paging) {
        paging.print(
                output(),
                search.narrow(api().get(BRAND + "/campaigns", id(brand))),
                "campaigns",
                "id",
                "name",
                "state",
                "destination");
    }

    @Command(description = "List or search a brand's links.")
    void links(@Mixin BrandName brand, @Mixin SearchOptions search) {
        search.print(output(), api().get(BRAND + "/links", id(brand)), UnaryOperator.identity());
    }

    @Command(description = "Show a brand's billing meter.")
    void usage(@Mixin BrandName brand, @Mixin UsageOptions options) {
        options.print(output(), api().get(BRAND + "/usage", id(brand)));
    }

    private String id(BrandName brand) {
        return NameLookup.brandId(api(), brand.idOrName);
    }
}
