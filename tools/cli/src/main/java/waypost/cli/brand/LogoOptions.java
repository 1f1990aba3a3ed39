package waypost.cli.brand;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Api;
import waypost.cli.client.Failure;
import waypost.cli.client.Fields;
import waypost.cli.command.Output;

/** What to do with the brand's logo. With nothing given, it is described. */
final class LogoOptions {
    private static final String LOGO = "/v1/brand/logo";
    private static final int MAX_BYTES = 1024 * 1024;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "A PNG or JPEG of at most 1 MB.")
    private @Nullable Path file;

    @Option(names = "--remove", description = "Remove the logo.")
    private boolean remove;

    void apply(Api api, Output output) {
        if (remove && file != null) {
            throw Failure.invalid("Give a file or --remove, not both.");
        } else if (remove) {
            output.done(api.delete(LOGO).send(), "The brand has no logo now.");
            return;
        }
        JsonNode logo = file == null
                ? api.get(LOGO).send()
                : api.post(LOGO).body(new Fields().with("image", base64(file))).send();
        output.done(
                logo,
                logo.hasNonNull("image")
                        ? "The logo is " + logo.path("width") + " by " + logo.path("height")
                                + " pixels. To use it: waypost links qr LINK --logo"
                        : "The brand has no logo.");
    }

    private static String base64(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw Failure.invalid("A logo is at most 1 MB, and " + file + " is larger.");
            }
            return Base64.getEncoder().encodeToString(bytes);
        } catch (IOException e) {
            throw Failure.ofFile("read", file, e);
        }
    }
}
