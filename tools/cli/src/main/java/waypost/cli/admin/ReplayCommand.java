package waypost.cli.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.InFile;
import waypost.cli.terminal.Text;

@Command(
        name = "replay",
        description = "Feed CloudFront standard log files to the click log.",
        footer = {
            "  waypost admin replay logs/*.gz",
            "  waypost admin days close 2027-01-31",
            "",
            "The lines enter the figures when their day is closed. A request is counted",
            "once, however often it is replayed."
        })
final class ReplayCommand extends ApiCommand implements Runnable {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Legacy or v2, gzipped or not; - for standard input.")
    private List<Path> files = List.of();

    @Override
    public void run() {
        ObjectNode sent = JsonNodeFactory.instance.objectNode();
        ArrayNode items = sent.putArray("items");
        for (Path path : files) {
            try (InFile file = InFile.open(path, terminal())) {
                JsonNode replay = api().post("/v1/admin/replays").send();
                file.upload(api(), replay.path("uploadUrl").asText(), terminal());
                items.addObject().put("id", replay.path("id").asText()).put("file", path.toString());
                terminal().note("Sent " + path + " as " + replay.path("id").asText());
            }
        }
        output().done(
                        sent,
                        "Sent " + Text.count(items.size(), "file")
                                + ". `waypost admin days list` shows the days with new lines; they count once closed.");
    }
}
