package waypost.cli.command;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;
import waypost.cli.client.ApiCall;

/** The words that narrow a list. */
public final class SearchWords {
    @Parameters(paramLabel = "WORD", arity = "0..*", description = "List only those that have all of these words.")
    private List<String> words = new ArrayList<>();

    public ApiCall narrow(ApiCall list) {
        return list.query("q", words.isEmpty() ? null : String.join(" ", words));
    }
}
