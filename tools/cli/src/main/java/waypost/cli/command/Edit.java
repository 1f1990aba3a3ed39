package waypost.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Fields;

/** The options of an edit to something that has a version. */
public final class Edit {
    @Mixin
    private Clear clear = new Clear();

    @Option(
            names = "--if-version",
            paramLabel = "N",
            description = "Refuse if someone has changed it since this version.")
    private @Nullable Long version;

    public JsonNode send(ApiCall patch, Fields changes) {
        return patch.ifVersion(version).body(clear.with(changes)).send();
    }
}
