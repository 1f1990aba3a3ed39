package waypost.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Fields;

/** The options that every edit has. */
public final class Edit {
    public static final String CLEAR_HELP = "Fields to empty, named as their options or as in the API.";

    @Option(names = "--clear", paramLabel = "FIELD", split = ",", description = CLEAR_HELP)
    private @Nullable List<String> cleared;

    @Option(
            names = "--if-version",
            paramLabel = "N",
            description = "Refuse if someone has changed it since this version.")
    private @Nullable Long version;

    public JsonNode send(ApiCall patch, Fields changes) {
        return patch.ifVersion(version).body(changes.clearing(cleared)).send();
    }
}
