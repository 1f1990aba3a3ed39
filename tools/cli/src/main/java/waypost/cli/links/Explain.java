package waypost.cli.links;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.command.ApiCommand;

@Command(
        name = "explain",
        description = "Say what tapping a short link would do, and why.",
        footer = "  waypost explain https://go.shop.example/sale --country IN --os ios")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class Explain extends ApiCommand implements Runnable {
    @Parameters(paramLabel = "URL", description = "The short link, a message that holds it, or its code.")
    private String url;

    @Option(names = "--country", paramLabel = "CODE", description = "The viewer's country, such as IN.")
    private @Nullable String country;

    @Option(names = "--os", paramLabel = "OS", description = "android, ios, windows, macos, linux or other.")
    private @Nullable String os;

    @Option(names = "--language", paramLabel = "CODE", description = "The viewer's language, such as hi.")
    private @Nullable String language;

    @Override
    public void run() {
        JsonNode explanation = api().get("/v1/explain")
                .query("url", url)
                .query("country", country)
                .query("os", os)
                .query("language", language)
                .send();
        output().print(explanation, () -> {
            output().show(summaryOf(explanation));
            terminal().say("");
            explanation.path("reasons").forEach(reason -> terminal().say(reason.asText()));
            explanation.path("notes").forEach(note -> terminal().say(note.asText()));
        });
    }

    /** The API's outcome for the page that opens an app is {@code redirect}, and only the status tells them apart. */
    private static JsonNode summaryOf(JsonNode explanation) {
        ObjectNode summary = explanation.<ObjectNode>deepCopy().retain("outcome", "status", "destination", "split");
        boolean appPage = summary.path("outcome").asText().equals("redirect")
                && summary.path("status").asInt() == 200;
        return appPage ? summary.put("outcome", "app page") : summary;
    }
}
