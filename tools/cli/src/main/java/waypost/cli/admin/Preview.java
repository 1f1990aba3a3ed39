package waypost.cli.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.cli.terminal.Terminal;

/** The dry run before a takedown, which goes on without one that is slow or fails. */
final class Preview {
    private Preview() {}

    static JsonNode none() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** A refusal is thrown, since the change itself would get the same. */
    static JsonNode of(ApiCall change, Terminal terminal) {
        try {
            return change.query("dryRun", true).briefly().send();
        } catch (Failure failure) {
            if (failure.exit() != Exit.UNAVAILABLE && failure.exit() != Exit.FAILED) {
                throw failure;
            }
            terminal.warn("Waypost could not say which links this affects. Going on all the same.");
            return none();
        }
    }
}
