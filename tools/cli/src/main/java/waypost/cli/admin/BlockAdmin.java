package waypost.cli.admin;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.Confirmation;
import waypost.cli.command.DryRun;
import waypost.cli.command.Output;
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
    private static final String ALREADY_BLOCKED = "already_blocked";

    @Command(description = "Place a block, which reaches every viewer within 30 s.")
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
            @Mixin DryRun dryRun,
            @Mixin Confirmation confirmation) {
        Fields request = new Fields()
                .with("scope", scope)
                .with("target", target)
                .with("brand", brand)
                .with("reason", reason);
        if (dryRun.isWanted()) {
            JsonNode preview = dryRun.on(api().post(BLOCKS)).body(request).send();
            if (Output.warnsOf(preview, ALREADY_BLOCKED)) {
                throw new Failure(
                        Exit.CONFLICT,
                        ALREADY_BLOCKED,
                        Output.warningsOf(preview).getFirst(),
                        howToCorrect(preview));
            }
            dryRun.print(output(), preview, output()::show);
            return;
        }
        JsonNode preview = confirmation.isWaived()
                ? Preview.none()
                : Preview.of(api().post(BLOCKS).body(request), terminal());
        if (!Output.warnsOf(preview, ALREADY_BLOCKED)) {
            output().warn(preview);
        }
        if (Output.warnsOf(preview, "whole_suffix")) {
            confirmation.require(terminal(), "Block it?");
        }
        try {
            output().after(preview).show(api().post(BLOCKS).body(request).send());
        } catch (Failure failure) {
            throw failure.code().equals(ALREADY_BLOCKED) ? failure.advising(howToCorrect(preview)) : failure;
        }
    }

    private static String howToCorrect(JsonNode preview) {
        String id = preview.path("id").asText();
        return id.isEmpty()
                ? "Find its id with admin blocks list, and then: waypost admin blocks edit BLOCK --reason TEXT"
                : "To correct its reason: waypost admin blocks edit " + id + " --reason TEXT";
    }

    @Command(description = "Correct a block's reason.")
    void edit(
            @Parameters(paramLabel = "BLOCK", description = "The block's id.") String id,
            @Option(
                            names = "--reason",
                            required = true,
                            paramLabel = "TEXT",
                            description = "Viewers and the owner see this.")
                    String reason) {
        output().show(api().patch(BLOCKS + "/{}", id)
                .body(new Fields().with("reason", reason))
                .send());
    }

    @Command(description = "List or search the blocks in force, newest first.")
    void list(@Mixin SearchWords search, @Mixin Paging paging) {
        paging.print(
                output(),
                search.narrow(api().get(BLOCKS)),
                "blocks",
                "id",
                "scope",
                "target",
                "reason",
                "createdBy",
                "name");
    }

    @Command(description = "Lift a block, and say what still holds its links.")
    void lift(@Parameters(paramLabel = "BLOCK", description = "The block's id.") String id) {
        lift(this, id);
    }

    /** The dry run tells what stays. The deletion that follows it is safe to repeat after a lost answer. */
    static void lift(ApiCommand command, String id) {
        JsonNode block = Preview.of(command.api().post(BLOCKS + "/{}/lift", id), command.terminal());
        command.api().delete(BLOCKS + "/{}", id).send();
        String lifted = block.isEmpty()
                ? id
                : "the block on the " + block.path("scope").asText() + " "
                        + block.path("name").asText();
        command.output().done(block, "Lifted " + lifted + ".");
    }
}
