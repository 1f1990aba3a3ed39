package waypost.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Api;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Failure;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.InFile;
import waypost.cli.command.OutFile;
import waypost.cli.command.Output;
import waypost.core.http.Percent;

@Command(
        name = "api",
        description = "Call any route, and print its answer.",
        footer = {"  waypost api GET /v1/openapi.json", "  waypost api POST /v1/links/batch --body links.json"})
final class RawCall extends ApiCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "METHOD", description = "GET, POST, PATCH or DELETE.")
    private String method = "";

    @Parameters(index = "1", paramLabel = "PATH", description = "Such as '/v1/links?tag=sms'.")
    private String path = "";

    @Option(names = "--body", paramLabel = "FILE", description = "JSON to send; - for standard input.")
    private @Nullable Path body;

    @Option(
            names = "--idempotency-key",
            paramLabel = "KEY",
            description = "Lets a POST be retried, on a route that takes one.")
    private @Nullable String key;

    @Override
    public void run() {
        String verb = method.toUpperCase(Locale.ROOT);
        if (!verb.matches("GET|POST|PATCH|DELETE") || !path.startsWith("/v1/")) {
            throw Failure.invalid("Give GET, POST, PATCH or DELETE, and a path that starts with /v1/.");
        }
        String target = Percent.encode(path, c -> c > ' ' && c < 0x7f && "\"#<>[\\]^`{|}".indexOf(c) < 0)
                .replaceAll("%(?!\\p{XDigit}{2})", "%25");
        ApiCall call = api().call(verb, target).idempotencyKey(key);
        if (body != null) {
            call.body(InFile.text(body, terminal()));
        }
        byte[] answer = (verb.equals("POST") && key == null ? call.once() : call).bytes();
        Api.parse(answer)
                .ifPresentOrElse(
                        this::print,
                        () -> OutFile.named(Path.of("-"), new Output(terminal(), false))
                                .write(answer));
    }

    private void print(JsonNode answer) {
        new Output(terminal(), true).show(answer);
        // A batch's warnings are in its links.
        for (JsonNode item : answer.path("items")) {
            String name = item.path("shortUrl").asText(item.path("id").asText());
            Output.warningsOf(item).forEach(detail -> terminal().warn(name + ": " + detail));
        }
    }
}
