package waypost.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import waypost.cli.client.Api;
import waypost.cli.client.Failure;
import waypost.cli.terminal.ProgressBar;
import waypost.cli.terminal.Terminal;
import waypost.core.storage.Tokens;

/** Where a result goes. A file appears whole or not at all, and is known to be writable before any work starts. */
public final class OutFile {
    public static final String OPTION_HELP = "The file to write, or - for standard output.";

    private final Path path;
    private final Terminal terminal;

    private OutFile(Path path, Terminal terminal) {
        this.path = path;
        this.terminal = terminal;
    }

    /** A file that the user named, which replaces any that is there. */
    public static OutFile named(Path path, Output output) {
        OutFile file = new OutFile(path, output.terminal());
        if (file.isStandardOutput() && output.json()) {
            throw Failure.invalid("--json and --out - would both write to standard output. Leave one out.");
        } else if (Files.isDirectory(path)) {
            throw Failure.invalid(path + " is a folder. Give --out a file's name.");
        } else if (!file.isStream()) {
            var _ = file.newDraft().toFile().delete();
        }
        return file;
    }

    /** The user's file if there is one. Else a file in the working folder, numbered so that it replaces nothing. */
    public static OutFile namedOr(@Nullable Path path, String stem, String extension, Output output) {
        Path free = Path.of(stem + extension);
        for (int number = 2; Files.exists(free); number++) {
            free = Path.of(stem + "-" + number + extension);
        }
        return named(requireNonNullElse(path, free), output);
    }

    public boolean isStandardOutput() {
        return path.toString().equals("-") || path.toString().equals("/dev/stdout");
    }

    public boolean isSameAs(Path other) {
        try {
            return !isStream() && Files.exists(path) && Files.isSameFile(path, other);
        } catch (IOException e) {
            throw Failure.ofFile("read", other, e);
        }
    }

    public void download(Api api, String url) {
        fill(draft -> {
            try (ProgressBar bar = new ProgressBar(terminal)) {
                api.files().download(url, draft, (bytes, total) -> bar.showBytes("Downloading", bytes, total));
            }
        });
    }

    public void write(byte[] content) {
        fill(draft -> {
            try {
                Files.write(draft, content);
            } catch (IOException e) {
                throw Failure.ofFile("write", path, e);
            }
        });
    }

    /** The filler writes a draft, which takes the file's place only if it returns. */
    public void fill(Consumer<Path> filler) {
        Path draft = newDraft();
        try {
            filler.accept(draft);
            publish(draft);
        } catch (IOException e) {
            throw Failure.ofFile("write", path, e);
        } finally {
            var _ = draft.toFile().delete();
        }
    }

    private void publish(Path draft) throws IOException {
        if (isStandardOutput() && terminal.screen().isPresent()) {
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(draft), UTF_8))) {
                lines.lines().forEach(terminal::say);
            }
        } else if (isStandardOutput()) {
            Files.copy(draft, terminal.out());
        } else if (isStream()) {
            try (OutputStream out = Files.newOutputStream(path)) {
                Files.copy(draft, out);
            }
        } else {
            Path target = target();
            if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** A pipe or a device is written to, never replaced. */
    private boolean isStream() {
        return isStandardOutput() || (Files.exists(path) && !Files.isRegularFile(path));
    }

    private Path target() throws IOException {
        return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
    }

    private Path newDraft() {
        try {
            Path draft = isStream()
                    ? Files.createTempFile("waypost-", ".part")
                    : Files.createFile(target().resolveSibling(".waypost-" + Tokens.random(8) + ".part"));
            draft.toFile().deleteOnExit();
            return draft;
        } catch (IOException e) {
            throw Failure.ofFile("write", path, e);
        }
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
