package waypost.cli.command;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.ApiCall;

/** The words that narrow a list. */
public final class SearchWords {
    @Option(names = "--search", paramLabel = "WORDS", description = "List only those that have all of these words.")
    private @Nullable String words;

    public ApiCall narrow(ApiCall list) {
        return list.query("q", words);
    }
}
