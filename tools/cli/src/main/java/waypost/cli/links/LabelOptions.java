package waypost.cli.links;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Api;
import waypost.cli.command.Output;
import waypost.cli.command.Paging;

/** The options of a list of tags or of folders. */
final class LabelOptions {
    @Parameters(arity = "0..1", paramLabel = "PREFIX", description = "Only the names that start with this.")
    private @Nullable String prefix;

    @Mixin
    private Paging paging = new Paging();

    void print(Output output, Api api, String plural) {
        paging.print(output, api.get("/v1/" + plural).query("prefix", prefix), plural, "name");
    }
}
