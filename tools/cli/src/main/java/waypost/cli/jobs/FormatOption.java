package waypost.cli.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.Failure;
import waypost.cli.command.OutFile;
import waypost.cli.command.Output;
import waypost.management.job.FileOptions;

/** The format of a job's result, which goes by the name in {@code --out} unless it is chosen. */
public final class FormatOption {
    private static final String XLSX = "xlsx";
    private static final List<String> FORMATS = List.of("csv", "excel-csv", XLSX);

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "The result's: csv, excel-csv or xlsx. Default: xlsx if --out ends in .xlsx, else csv.")
    private @Nullable String format;

    /** None if it is left to the server. */
    @Nullable
    String of(@Nullable Path out) {
        if (format != null && !FORMATS.contains(format)) {
            throw Failure.invalid("Give --format one of csv, excel-csv and xlsx.");
        } else if (format != null && !suits(format, out)) {
            throw Failure.invalid("--format " + format + " does not suit the name " + out + ". Change one of them.");
        }
        return format == null && endsWith(out, ".xlsx") ? XLSX : format;
    }

    /** For a job that would otherwise take the format of its dry run. */
    @Nullable
    String after(JsonNode dryRun, @Nullable Path out) {
        String chosen = of(out);
        return chosen == null && !suits(formatOf(dryRun), out) ? "csv" : chosen;
    }

    /** The file in {@code --out}, or a new one here with the format's extension. */
    OutFile file(@Nullable Path out, String stem, Output output) {
        boolean workbook = XLSX.equals(of(out));
        OutFile file = OutFile.namedOr(out, stem, workbook ? ".xlsx" : ".csv", output);
        requireReadable(workbook, file, output);
        return file;
    }

    /** A result's format is fixed when its job is made, and a file under the wrong extension would not open. */
    static void requireSuits(JsonNode job, OutFile file, Output output) {
        boolean workbook = formatOf(job).equals(XLSX);
        if (!suits(formatOf(job), file)) {
            throw Failure.invalid(
                    workbook
                            ? "This job's result is a workbook. Give --out a name that ends in .xlsx."
                            : "This job's result is CSV, not a workbook. Give --out a name that ends in .csv.");
        }
        requireReadable(workbook, file, output);
    }

    /** A file's name as a job takes it: without its folders, and on one line. */
    static String nameOf(Path file) {
        String name = Objects.toString(file.getFileName(), "").replaceAll("\\p{Cc}", " ");
        return name.substring(0, Math.min(name.length(), FileOptions.MAX_NAME_LENGTH));
    }

    private static void requireReadable(boolean workbook, OutFile file, Output output) {
        if (workbook && file.isStandardOutput() && output.terminal().screen().isPresent()) {
            throw Failure.invalid("A workbook cannot be shown on a terminal. Give --out a name that ends in .xlsx.");
        }
    }

    private static String formatOf(JsonNode job) {
        return job.path("resultFormat").asText("csv");
    }

    private static boolean suits(String format, @Nullable Object name) {
        return !endsWith(name, format.equals(XLSX) ? ".csv" : ".xlsx");
    }

    private static boolean endsWith(@Nullable Object name, String extension) {
        return Objects.toString(name, "").toLowerCase(Locale.ROOT).endsWith(extension);
    }
}
