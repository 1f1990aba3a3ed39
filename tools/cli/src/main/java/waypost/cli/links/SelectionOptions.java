package waypost.cli.links;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Failure;
import waypost.cli.client.Fields;

/** Which links a bulk edit is for. A link must meet every condition. */
final class SelectionOptions {
    @Parameters(
            arity = "0..*",
            paramLabel = "LINK",
            description = "Up to 1,000 short links, or codes of the shared domain.")
    private @Nullable List<String> codes;

    @Option(names = "--where-tag", paramLabel = "TAG", description = "The links with this tag.")
    private @Nullable String tag;

    @Option(names = "--where-folder", paramLabel = "NAME", description = "The links in this folder.")
    private @Nullable String folder;

    @Option(names = "--where-host", paramLabel = "HOST", description = "The links with a destination on this host.")
    private @Nullable String host;

    @Option(names = "--where-words", paramLabel = "TEXT", description = "The links that `links list TEXT` finds.")
    private @Nullable String words;

    @Option(names = "--all", description = "Every link of the brand.")
    private boolean all;

    Fields request() {
        Fields where = new Fields()
                .with("codes", codes)
                .with("tag", tag)
                .with("folder", folder)
                .with("host", host)
                .with("q", words)
                .with("all", all ? true : null);
        if (where.isEmpty()) {
            throw Failure.invalid("Name the links, or choose them with a --where option or --all.");
        }
        return new Fields().with("where", where);
    }
}
