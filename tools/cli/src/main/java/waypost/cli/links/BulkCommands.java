package waypost.cli.links;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Failure;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.Clear;
import waypost.cli.jobs.EditJob;
import waypost.cli.jobs.FileJob;

@Command(
        name = "bulk",
        description = "Edit, stop or delete many links; rename tags and folders.",
        footer = {
            "  waypost bulk edit --where-tag sms --add-tag spring --dry-run",
            "  waypost bulk move-host old.example shop.example",
            "  waypost bulk rename-folder Posters Print"
        })
public final class BulkCommands extends ApiCommand {
    private static final String EDITS = "/v1/edits";

    static final class Names {
        @Parameters(index = "0", paramLabel = "FROM", description = "The name so far.")
        private String from = "";

        @Parameters(index = "1", paramLabel = "TO", description = "The name from now on.")
        private String to = "";

        Fields fields() {
            return new Fields().with("from", from).with("to", to);
        }
    }

    @Command(
            description = "Give many links the same change. --tag replaces their tags.",
            footer = {
                "  waypost bulk edit --where-folder Posters --expires-at 30d --add-tag spring",
                "  waypost bulk edit Ab3dE7k summer-sale --clear password"
            })
    void edit(
            @Mixin SelectionOptions links,
            @Option(names = "--destination", paramLabel = "URL", description = "Where they lead from now on.") @Nullable
                    String destination,
            @Mixin LinkOptions options,
            @Mixin Clear clear,
            @Option(names = "--add-tag", paramLabel = "TAG", description = "A tag to add. Repeat it for more.")
                    @Nullable
                    List<String> addTags,
            @Option(names = "--remove-tag", paramLabel = "TAG", description = "A tag to remove. Repeat it for more.")
                    @Nullable
                    List<String> removeTags,
            @Mixin EditJob job) {
        Fields request = links.request();
        Fields set = clear.with(options.fields(this).with("destination", destination));
        if (set.isEmpty() && addTags == null && removeTags == null) {
            throw Failure.invalid("Say what to change, such as --folder NAME or --add-tag TAG.");
        }
        job.run(this, EDITS, request.with("set", set).with("addTags", addTags).with("removeTags", removeTags));
    }

    @Command(description = "Stop many links.")
    void deactivate(@Mixin SelectionOptions links, @Mixin EditJob job) {
        job.run(this, EDITS, links.request().with("action", "deactivate"));
    }

    @Command(description = "Undo the deactivation of many links.")
    void reactivate(@Mixin SelectionOptions links, @Mixin EditJob job) {
        job.run(this, EDITS, links.request().with("action", "reactivate"));
    }

    @Command(description = "Stop many links for good.")
    void delete(@Mixin SelectionOptions links, @Mixin EditJob job) {
        job.run(this, EDITS, links.request().with("action", "delete"));
    }

    @Command(name = "move-host", description = "Give every destination on one host another. Paths and queries stay.")
    void moveHost(@Mixin Names hosts, @Mixin EditJob job) {
        job.run(this, EDITS, new Fields().with("moveHost", hosts.fields()));
    }

    @Command(name = "rename-tag", description = "Rename a tag on every link, or merge it into another.")
    void renameTag(@Mixin Names names, @Mixin EditJob job) {
        job.run(this, "/v1/tags/rename", names.fields());
    }

    @Command(name = "rename-folder", description = "Rename a folder of links and campaigns, or merge it into another.")
    void renameFolder(@Mixin Names names, @Mixin EditJob job) {
        job.run(this, "/v1/folders/rename", names.fields());
    }

    @Command(
            description = "Apply the cells that you edited in an export of links.",
            footer = "  waypost bulk apply links.xlsx --dry-run")
    void apply(@Mixin FileJob job, @Mixin DateOrderOption dateOrder) {
        job.run(
                this,
                "-changes",
                request -> api().post(EDITS)
                        .body(dateOrder.addTo(request.with("fromFile", true)))
                        .send());
    }
}
