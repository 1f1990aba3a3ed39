package waypost.cli.links;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import waypost.cli.client.Api;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Failure;
import waypost.cli.command.OutFile;
import waypost.cli.command.Output;
import waypost.cli.terminal.Text;

/** Which links' QR codes to save, and where. What does not fit one zip goes into numbered ones beside it. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class QrZipOptions {
    @Option(names = "--folder", paramLabel = "FOLDER", description = "The links in this folder.")
    private @Nullable String folder;

    @Option(names = "--tag", paramLabel = "TAG", description = "The links with this tag.")
    private @Nullable String tag;

    @Option(names = "--format", paramLabel = "FORMAT", description = "svg or png. Default: svg.")
    private @Nullable String format;

    @Option(names = "--per-zip", paramLabel = "N", description = "The most links in one zip. Default: 1000.")
    private @Nullable Integer perZip;

    @Option(names = "--out", paramLabel = "FILE", description = "A .zip file. Default: qr-codes.zip.")
    private @Nullable Path out;

    @Mixin
    private QrOptions style;

    void save(Api api, Output output) {
        if (folder == null && tag == null) {
            throw Failure.invalid("Say which links: --folder, --tag or both.");
        } else if (out != null && !out.toString().endsWith(".zip")) {
            throw Failure.invalid("End --out with .zip.");
        }
        String stem = requireNonNullElse(out, "qr-codes.zip").toString().replaceFirst("\\.zip$", "");
        ApiCall call = style.addTo(api.get("/v1/qr"))
                .query("folder", folder)
                .query("tag", tag)
                .query("format", format)
                .query("limit", perZip);
        ObjectNode result = JsonNodeFactory.instance.objectNode();
        ArrayNode files = result.putArray("files");
        ArrayNode warnings = result.putArray("warnings");
        long count = 0;
        String cursor = null;
        do {
            OutFile file = OutFile.namedOr(files.isEmpty() ? out : null, stem, ".zip", output);
            JsonNode zip = call.query("cursor", cursor).send();
            file.download(api, zip.path("url").asText());
            files.add(file.toString());
            count += zip.path("count").asLong();
            zip.path("warnings")
                    .valueStream()
                    .filter(warning -> !warning.path("code").asText().equals("more_links"))
                    .forEach(warnings::add);
            cursor = zip.path("nextCursor").textValue();
        } while (cursor != null);
        StringJoiner names = new StringJoiner(", ");
        files.forEach(name -> names.add(name.asText()));
        output.done(result.put("count", count), "Saved " + Text.count(count, "QR code") + " in " + names);
    }
}
