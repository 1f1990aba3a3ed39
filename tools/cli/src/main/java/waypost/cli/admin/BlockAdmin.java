package waypost.cli.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.Confirmation;
import waypost.cli.command.Paging;
import waypost.cli.command.SearchWords;

@Command(
        name = "blocks",
        description = "Take down a link, a campaign, a brand, a host or a page.",
        footer = {
            "  waypost admin blocks add link https://go.example/Ab3dE7k --reason Phishing",
            "  waypost admin blocks add campaign Diwali --brand Shop --reason Spam --dry-run"
        })
final class BlockAdmin extends ApiCommand {
    private static final String BLOCKS = "/v1/admin/blocks";

    @Command(description = "Place a block, or correct its reason. It reaches every viewer within 30 s.")
    void add(
            @Parameters(index = "0", paramLabel = "SCOPE", description = "link, campaign, brand, host or page.")
                    String scope,
            @Parameters(
                            index = "1",
                            paramLabel = "TARGET",
                            description =
                                    "A short link; a campaign's id, name or any of its links; a brand's id or name; a host with its subdomains; or a page's URL.")
                    String target,
            @Option(
                            names = "--reason",
                            required = true,
                            paramLabel = "TEXT",
                            description = "Viewers and the owner see this.")
                    String reason,
            @Option(names = "--brand", paramLabel = "BRAND", description = "Whose campaign, if you give its name.")
                    @Nullable
                    String brand,
            @Option(names = "--dry-run", description = "Only say what would happen, and to how many links.")
                    boolean dryRun,
            @Mixin Confirmation confirmation) {
        Fields request = new Fields()
                .with("scope", scope)
                .with("target", target)
                .with("brand", brand)
                .with("reason", reason);
        JsonNode preview =
                api().post(BLOCKS).query("dryRun", true).body(request).send();
        String existing = preview.path("id").asText();
        if (dryRun) {
            output().done(preview, "Nothing was changed.");
            return;
        }
        List<JsonNode> said = preview.path("warnings").valueStream().toList();
        said.forEach(
                warning -> terminal().note("Warning: " + warning.path("detail").asText()));
        if (!said.isEmpty()) {
            confirmation.require(terminal(), existing.isEmpty() ? "Block it?" : "Change its reason?");
        }
        JsonNode block = existing.isEmpty()
                ? api().post(BLOCKS).body(request).send()
                : api().patch(BLOCKS + "/{}", existing)
                        .body(new Fields().with("reason", reason))
                        .send();
        if (!output().json() && block.get("warnings") instanceof ArrayNode warnings) {
            warnings.removeIf(said::contains);
        }
        output().show(block);
    }

    @Command(description = "List or search the blocks in force, newest first.")
    void list(@Mixin SearchWords search, @Mixin Paging paging) {
        paging.print(
                output(), search.narrow(api().get(BLOCKS)), "blocks", "id", "scope", "name", "reason", "createdBy");
    }

    @Command(description = "Lift a block, and say what still holds its links.")
    void lift(@Parameters(paramLabel = "BLOCK", description = "The block's id.") String id) {
        lift(this, id);
    }

    /** The dry run tells what stays. The deletion that follows it is safe to repeat after a lost answer. */
    static void lift(ApiCommand command, String id) {
        JsonNode block = command.api()
                .post(BLOCKS + "/{}/lift", id)
                .query("dryRun", true)
                .send();
        command.api().delete(BLOCKS + "/{}", id).send();
        command.output()
                .done(
                        block,
                        "Lifted the block on the " + block.path("scope").asText() + " "
                                + block.path("name").asText() + ".");
    }
}
