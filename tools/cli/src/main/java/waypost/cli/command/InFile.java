package waypost.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import waypost.cli.client.Api;
import waypost.cli.client.Failure;
import waypost.cli.terminal.ProgressBar;
import waypost.cli.terminal.Terminal;
import waypost.management.text.TextDecoder;

/** A file to send. A pipe is first saved, since an upload states its length and may be repeated. */
public record InFile(Path path, String name, boolean temporary) implements AutoCloseable {
    /** {@code -} is standard input. */
    public static InFile open(Path given, Terminal terminal) {
        boolean standardInput = given.toString().equals("-");
        if (Files.isDirectory(given)) {
            throw Failure.invalid(given + " is a folder. Name a file.");
        }
        try (InputStream in = standardInput ? terminal.in() : Files.newInputStream(given)) {
            InFile file = !standardInput && Files.isRegularFile(given)
                    ? new InFile(given, given.toString(), false)
                    : save(in);
            if (Files.size(file.path) == 0) {
                file.close();
                throw Failure.invalid((standardInput ? "Standard input" : given) + " is empty.");
            }
            return file;
        } catch (IOException e) {
            throw Failure.ofFile("read", given, e);
        }
    }

    /** The whole of a small text file. */
    public static String text(Path given, Terminal terminal) {
        int maxBytes = 4 * 1024 * 1024;
        try (InputStream in = given.toString().equals("-") ? terminal.in() : Files.newInputStream(given)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw Failure.invalid(given + " is over 4 MB, which is more than any request holds.");
            }
            return TextDecoder.unicode(new ByteArrayInputStream(bytes), CodingErrorAction.REPORT)
                    .readAllAsString();
        } catch (CharacterCodingException e) {
            throw Failure.invalid(given + " is not text in UTF-8. Save it as that.");
        } catch (IOException e) {
            throw Failure.ofFile("read", given, e);
        }
    }

    public static JsonNode json(Path given, Terminal terminal) {
        return Api.parse(text(given, terminal).getBytes(UTF_8))
                .orElseThrow(() -> Failure.invalid(given + " does not hold one JSON value."));
    }

    private static InFile save(InputStream in) throws IOException {
        Path copy = Files.createTempFile("waypost-", ".upload");
        copy.toFile().deleteOnExit();
        try (OutputStream out = Files.newOutputStream(copy)) {
            in.transferTo(out);
        }
        return new InFile(copy, "input", true);
    }

    public void upload(Api api, String url, Terminal terminal) {
        try (ProgressBar bar = new ProgressBar(terminal)) {
            api.files().upload(path, url, (bytes, total) -> bar.showBytes("Uploading", bytes, total));
        }
    }

    @Override
    public void close() {
        if (temporary) {
            var _ = path.toFile().delete();
        }
    }
}
