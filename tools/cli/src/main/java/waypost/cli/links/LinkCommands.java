package waypost.cli.links;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Failure;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.ChangeRow;
import waypost.cli.command.Confirmation;
import waypost.cli.command.DryRun;
import waypost.cli.command.Edit;
import waypost.cli.command.LinkName;
import waypost.cli.command.NameLookup;
import waypost.cli.command.OutFile;
import waypost.cli.command.Paging;
import waypost.cli.command.When;
import waypost.cli.jobs.ExportOptions;
import waypost.cli.jobs.FileJob;
import waypost.cli.stats.StatsOptions;

@Command(
        name = "links",
        description = "Make, find, edit and stop links; move them in and out.",
        footer = {
            "  waypost links create https://shop.example/sale --alias summer-sale",
            "  waypost links list sale --tag sms",
            "  waypost links edit summer-sale --destination https://shop.example/autumn"
        })
public final class LinkCommands extends ApiCommand {
    @Command(
            description = "Make a link, and print it.",
            footer = {
                "  waypost links create https://shop.example/sale",
                "  waypost links create https://shop.example/app --expires-at 30d \\",
                "    --rule 'os=ios https://shop.example/ios' --utm source=poster",
                "  waypost links create --campaign Diwali --value customer_id=1042"
            })
    void create(
            @Parameters(
                            arity = "0..1",
                            paramLabel = "DESTINATION",
                            description = "Where it leads, unless its campaign says.")
                    @Nullable
                    String destination,
            @Option(names = "--alias", paramLabel = "CODE", description = "A code of your own.") @Nullable String alias,
            @Option(names = "--domain", paramLabel = "HOST", description = "One of the brand's verified domains.")
                    @Nullable
                    String domain,
            @Option(names = "--campaign", paramLabel = "CAMPAIGN", description = NameLookup.CAMPAIGN_HELP) @Nullable
                    String campaign,
            @Mixin LinkOptions options,
            @Option(
                            names = "--idempotency-key",
                            paramLabel = "KEY",
                            description = "For 24 hours, the same command with this key gives the same link.")
                    @Nullable
                    String key,
            @Option(
                            names = "--if-exists",
                            paramLabel = "fail|return|update",
                            description = "What to do if a link has this --external-id. Default: fail.")
                    @Nullable
                    String ifExists,
            @Mixin DryRun dryRun) {
        if (destination == null && campaign == null) {
            throw Failure.invalid("Say where the link leads: waypost links create https://shop.example/sale");
        }
        Fields request = options.fields(this)
                .with("destination", destination)
                .with("alias", alias)
                .with("ifExists", ifExists)
                .with("domain", domain)
                .with("campaignId", NameLookup.campaignIdIfAny(api(), campaign));
        JsonNode link = dryRun.on(api().post("/v1/links"))
                .idempotencyKey(key)
                .body(request)
                .send();
        dryRun.print(
                output(),
                link,
                made -> output().done(made, made.path("shortUrl").asText()));
    }

    @Command(
            description = "List or search links, newest first.",
            footer = "  waypost links list sale --state active --all")
    void list(@Mixin SearchOptions search) {
        search.print(output(), api().get("/v1/links"), campaign -> NameLookup.campaignId(api(), campaign));
    }

    @Command(description = "List the tags in use.", footer = "  waypost links tags sa")
    void tags(@Mixin LabelOptions labels) {
        labels.print(output(), api(), "tags");
    }

    @Command(description = "List the folders in use.")
    void folders(@Mixin LabelOptions labels) {
        labels.print(output(), api(), "folders");
    }

    @Command(description = "Show all of a link.")
    void show(@Mixin LinkName link) {
        output().show(link.call(api(), "GET", "").send());
    }

    @Command(
            description = "Change a link. Tags, rules and a split replace those it had.",
            footer = {
                "  waypost links edit summer-sale --destination https://shop.example/autumn",
                "  waypost links edit summer-sale --clear expires-at,password"
            })
    void edit(
            @Mixin LinkName link,
            @Option(names = "--destination", paramLabel = "URL", description = "Where it leads from now on.") @Nullable
                    String destination,
            @Mixin LinkOptions options,
            @Mixin Edit edit,
            @Mixin DryRun dryRun) {
        JsonNode edited = edit.send(
                dryRun.on(link.call(api(), "PATCH", "")), options.fields(this).with("destination", destination));
        dryRun.print(output(), edited, output()::show);
    }

    @Command(description = "Stop a link, within 30 s.")
    void deactivate(@Mixin LinkName link) {
        output().state(link.call(api(), "POST", "/deactivate").send(), "shortUrl");
    }

    @Command(description = "Undo a deactivation.")
    void reactivate(@Mixin LinkName link) {
        output().state(link.call(api(), "POST", "/reactivate").send(), "shortUrl");
    }

    @Command(description = "Stop a link for good. Its code is never reissued.")
    void delete(@Mixin LinkName link, @Mixin Confirmation confirmation) {
        confirmation.require(terminal(), "Delete " + link + "? This cannot be undone.");
        output().done(link.call(api(), "DELETE", "").send(), "Deleted " + link + ".");
    }

    @Command(description = "List where a link has led, newest first.")
    void history(
            @Mixin LinkName link,
            @Option(names = "--at", paramLabel = "TIME", description = "Start with where it led at this time.")
                    @Nullable
                    When at,
            @Mixin Paging paging) {
        paging.print(
                output(),
                link.call(api(), "GET", "/history").query("at", past(at)),
                "changes",
                ChangeRow::of,
                "at",
                "action",
                "keyId",
                "destination",
                "by",
                "after/passwordChange");
    }

    @Command(
            description = "Save a link's QR code.",
            footer = "  waypost links qr summer-sale --out poster.png --size 2048 --track")
    void qr(
            @Mixin LinkName link,
            @Option(
                            names = "--out",
                            paramLabel = "FILE",
                            description = "A .png or .svg file, or - for SVG. Default: CODE.svg.")
                    @Nullable
                    Path out,
            @Mixin QrOptions style) {
        ApiCall call = style.addTo(link.call(api(), "GET", "/qr"));
        OutFile file = OutFile.namedOr(out, link.code(), ".svg", output());
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (!file.isStandardOutput() && !name.matches(".*\\.(png|svg)")) {
            throw Failure.invalid("End --out with .png or .svg.");
        }
        file.write(call.query("format", name.endsWith(".png") ? "png" : "svg").bytes());
        if (!file.isStandardOutput()) {
            output().done(JsonNodeFactory.instance.objectNode().put("file", file.toString()), "Saved " + file);
        }
    }

    @Command(
            name = "qr-zip",
            description = "Save the QR codes of a folder or tag as a zip.",
            footer = "  waypost links qr-zip --folder Posters --color 1a237e --logo --track")
    void qrZip(@Mixin QrZipOptions options) {
        options.save(api(), output());
    }

    @Command(
            description = "Chart a link's clicks.",
            footer = "  waypost links stats summer-sale --from 7d --group-by city")
    void stats(@Mixin LinkName link, @Mixin StatsOptions options) {
        options.report(this, link.call(api(), "GET", "/stats"));
    }

    @Command(
            name = "import",
            description = "Move in the links of an export from Waypost, Bitly, Dub, Shlink, YOURLS, Kutt and others.",
            footer = {
                "  waypost links import bitly.csv --domain go.shop.example --dry-run",
                "  waypost links import bitly.csv --domain go.shop.example --out moved.csv"
            })
    void moveIn(
            @Mixin FileJob job,
            @Option(
                            names = "--domain",
                            paramLabel = "HOST",
                            description =
                                    "A verified domain for every link. Else each keeps its own if the brand has it, or goes to the shared one.")
                    @Nullable
                    String domain,
            @Mixin DateOrderOption dateOrder) {
        job.run(
                this,
                request -> api().post("/v1/imports")
                        .body(dateOrder.addTo(request.with("domain", domain)))
                        .send());
    }

    @Command(description = "Save every link as a CSV that imports again.")
    void export(@Mixin ExportOptions export) {
        export.run(this, "links");
    }

    @Command(description = "Show why a link is blocked or suspicious, and how any appeal stands.")
    void hold(@Mixin LinkName link) {
        output().show(link.call(api(), "GET", "/hold").send());
    }

    @Command(description = "Ask the operator to lift a block or a notice.")
    void appeal(
            @Mixin LinkName link,
            @Option(
                            names = "--message",
                            required = true,
                            paramLabel = "TEXT",
                            description = "Why the link should be open.")
                    String message) {
        JsonNode hold = link.call(api(), "POST", "/appeal")
                .body(new Fields().with("message", message))
                .send();
        output().done(hold, "The operator has your appeal. To follow it: waypost links hold " + link);
    }
}
