package waypost.cli.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Api;
import waypost.cli.client.Failure;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.InFile;
import waypost.cli.command.OutFile;
import waypost.cli.command.Output;

/** Uploads a file to a new job, watches it and saves its result. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class FileJob {
    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "CSV, TSV, xlsx or JSON, gzipped or not; - for standard input.")
    private Path file;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description =
                    "What became of each row; - for standard output. Default: FILE-links.csv here, or for an edit FILE-changes.csv.")
    private @Nullable Path out;

    @Mixin
    private FormatOption format = new FormatOption();

    @Option(
            names = "--dry-run",
            description = "Show how the file is read, report every error, and make or change no link.")
    private boolean dryRun;

    @Option(names = "--strict", description = JobWatch.STRICT_HELP)
    private boolean strict;

    @Option(names = "--no-wait", description = "Print the job's id once it starts, for `jobs watch`.")
    private boolean noWait;

    @Option(names = "--sheet", paramLabel = "NAME", description = "For a workbook with rows on several sheets.")
    private @Nullable String sheet;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "For text that is not UTF-8, UTF-16 or Windows-1252.")
    private @Nullable String encoding;

    /** {@code create} makes the job from its request. It is called only once both files are known to be usable. */
    public void run(ApiCommand command, Function<Fields, JsonNode> create) {
        run(command, "-links", create);
    }

    /** {@code suffix} ends the result's default name. */
    public void run(ApiCommand command, String suffix, Function<Fields, JsonNode> create) {
        Api api = command.api();
        try (InFile input = InFile.open(file, command.terminal())) {
            OutFile result = resultFile(input, suffix, command.output());
            JsonNode job = create.apply(new Fields()
                    .with("dryRun", dryRun)
                    .with("sheet", sheet)
                    .with("encoding", encoding)
                    .with("fileName", input.temporary() ? null : FormatOption.nameOf(file))
                    .with("resultFormat", format.of(out)));
            String id = job.path("id").asText();
            input.upload(api, job.path("uploadUrl").asText(), command.terminal());
            JobWatch watch = new JobWatch(command, id, result, strict);
            if (noWait) {
                command.output().done(watch.start(), id);
            } else {
                watch.follow(watch::start);
            }
        }
    }

    static String resultStem(String uploadName, String suffix) {
        return uploadName.replaceFirst("(?i)(\\.(csv|tsv|txt|jsonl?|ndjson|xlsx|zip|gz))+$", "") + suffix;
    }

    private @Nullable OutFile resultFile(InFile input, String suffix, Output output) {
        if (noWait && (out != null || strict)) {
            throw Failure.invalid("With --no-wait, give --out and --strict to `waypost jobs watch` instead.");
        } else if (noWait || (dryRun && out == null)) {
            return null;
        }
        OutFile result = format.file(out, resultStem(FormatOption.nameOf(Path.of(input.name())), suffix), output);
        if (result.isSameAs(input.path())) {
            throw Failure.invalid("--out would replace " + file + ". Choose another name.");
        }
        return result;
    }
}
