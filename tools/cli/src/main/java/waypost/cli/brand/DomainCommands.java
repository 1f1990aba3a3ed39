package waypost.cli.brand;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.Confirmation;
import waypost.cli.command.Edit;
import waypost.cli.command.InFile;
import waypost.cli.command.Paging;
import waypost.cli.terminal.Terminal;
import waypost.cli.terminal.Wording;

@Command(
        name = "domains",
        description = "Put links on your own domain.",
        footer = {
            "  waypost domains add go.shop.example --root-redirect https://shop.example/",
            "  waypost domains show go.shop.example"
        })
public final class DomainCommands extends ApiCommand {
    private static final String DOMAIN = "/v1/domains/{}";

    static final class DomainName {
        @Parameters(paramLabel = "DOMAIN", description = "Such as go.shop.example.")
        private String name = "";
    }

    static final class Content {
        @Option(names = "--root-redirect", paramLabel = "URL", description = "Where the bare domain leads.")
        private @Nullable String rootRedirect;

        @Option(
                names = "--unknown-redirect",
                paramLabel = "URL",
                description = "Where an unknown code leads, in place of the 404 page.")
        private @Nullable String unknownRedirect;

        @Option(names = "--robots-txt", paramLabel = "FILE", description = "Served as /robots.txt.")
        private @Nullable Path robotsTxt;

        @Option(
                names = "--apple-app-site-association",
                paramLabel = "FILE",
                description = "Lets links open an iOS app. It replaces the whole file.")
        private @Nullable Path appleApps;

        @Option(names = "--asset-links", paramLabel = "FILE", description = "Lets links open an Android app.")
        private @Nullable Path assetLinks;

        Fields fields(Terminal terminal) {
            return new Fields()
                    .with("rootRedirect", rootRedirect)
                    .with("unknownRedirect", unknownRedirect)
                    .with("robotsTxt", robotsTxt == null ? null : InFile.text(robotsTxt, terminal))
                    .with("appleAppSiteAssociation", appleApps == null ? null : InFile.json(appleApps, terminal))
                    .with("assetLinks", assetLinks == null ? null : InFile.json(assetLinks, terminal));
        }
    }

    @Command(description = "Register a domain, and print the DNS records to add.")
    void add(@Mixin DomainName domain, @Mixin Content content) {
        print(api().post("/v1/domains")
                .body(content.fields(terminal()).with("domain", domain.name))
                .send());
    }

    @Command(description = "List the brand's domains.")
    void list(@Mixin Paging paging) {
        paging.print(output(), api().get("/v1/domains"), "domains", "domain", "state", "nextStep");
    }

    @Command(description = "Show a domain, its DNS records and its next step.")
    void show(@Mixin DomainName domain) {
        print(api().get(DOMAIN, domain.name).send());
    }

    @Command(description = "Change a domain's redirects and files.")
    void edit(@Mixin DomainName domain, @Mixin Content content, @Mixin Edit edit) {
        print(edit.send(api().patch(DOMAIN, domain.name).query("files", "replace"), content.fields(terminal())));
    }

    @Command(description = "Have a domain's DNS records checked soon.")
    void check(@Mixin DomainName domain) {
        JsonNode answer = api().post(DOMAIN + "/check", domain.name).send();
        output().done(
                        answer,
                        answer.path("checkable").asBoolean()
                                ? "It is checked within a minute. Then: waypost domains show " + domain.name
                                : domain.name + " is " + answer.path("state").asText() + ".");
    }

    @Command(description = "Give a domain up, which stops its links.")
    void remove(@Mixin DomainName domain, @Mixin Confirmation confirmation) {
        confirmation.require(
                output(), api().get(DOMAIN + "/removal", domain.name).send(), "Give up " + domain.name + "?");
        output().done(api().delete(DOMAIN, domain.name).send(), "Removed " + domain.name + ".");
    }

    private void print(JsonNode domain) {
        output().print(domain, () -> {
            ObjectNode fields =
                    domain.<ObjectNode>deepCopy().without(List.of("dnsRecords", "nextStep", "checkable", "lookup"));
            output().show(domain.path("checkable").asBoolean() ? fields : fields.without("checkedAt"));
            terminal().say("");
            JsonNode lookup = domain.path("lookup");
            if (lookup.isObject()) {
                terminal()
                        .say(Wording.value("at", lookup.path("at")) + ": "
                                + lookup.path("detail").asText());
                lookup.path("values").forEach(value -> terminal().say("  Found  " + value.asText()));
            }
            terminal().say(domain.path("nextStep").asText());
            // Not a table, which might cut a record short.
            domain.path("dnsRecords")
                    .forEach(record -> terminal()
                            .say("  %-5s  %s  %s"
                                    .formatted(
                                            record.path("type").asText(),
                                            record.path("name").asText(),
                                            record.path("value").asText())));
        });
    }
}
