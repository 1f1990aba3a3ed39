package waypost.management.job;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.management.api.Checks;

/**
 * The options that every kind of job takes.
 *
 * @param fileName that of the upload, or of the result where there is no upload
 */
public record FileOptions(
        @JsonProperty("fileName") @Nullable String fileName,
        @JsonProperty("resultFormat") ResultFormat resultFormat) {
    public static final FileOptions DEFAULT = new FileOptions(null, ResultFormat.CSV);
    public static final int MAX_NAME_LENGTH = 255;
    public static final String ENCODING_HELP = "Only for text that is not UTF-8, UTF-16 or Windows-1252";
    public static final String SHEET_HELP = "Only for a workbook with rows on several sheets";
    public static final String NAME_HELP = "The upload's name, for lists. The result is named after it";
    public static final String FORMAT_HELP =
            "csv by default; excel-csv has a byte-order mark, and it and xlsx have times in the brand's zone";

    private static final Pattern FOLDERS = Pattern.compile("(?s).*[/\\\\]");
    private static final Pattern EXTENSIONS = Pattern.compile("(?i)(\\.(csv|tsv|txt|json|xlsx|zip|gz))+$");

    /** What file systems refuse, and the marks that turn the direction of text and so could disguise an extension. */
    private static final Pattern UNSAFE = Pattern.compile("^\\.+|[:*?\"<>|\\p{Cs}\\u202a-\\u202e\\u2066-\\u2069]");

    /** Checks a request's fields. */
    public static FileOptions of(@Nullable String fileName, @Nullable ResultFormat resultFormat) {
        return new FileOptions(
                Checks.optionalText("fileName", fileName, MAX_NAME_LENGTH),
                requireNonNullElse(resultFormat, ResultFormat.CSV));
    }

    /** An upload's result gets a suffix, so that saving it does not replace the upload. */
    String downloadName(Job job) {
        String bare = FOLDERS.matcher(requireNonNullElse(fileName, "")).replaceFirst("");
        String stem = UNSAFE.matcher(EXTENSIONS.matcher(bare).replaceFirst("")).replaceAll("_");
        if (stem.isBlank()) {
            stem = JobView.typeOf(job.spec()).name().toLowerCase(Locale.ROOT) + "-" + job.id();
        } else if (job.spec() instanceof JobSpec.FromFile upload) {
            stem += upload.dryRun() ? "-checked" : upload.makesLinks() ? "-links" : "-changes";
        }
        return stem + resultFormat.extension();
    }
}
