package waypost.management.job;

import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import waypost.core.storage.Bucket;
import waypost.core.storage.JsonLines;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Parallel;
import waypost.core.storage.SortKeys;
import waypost.core.storage.StorageException;
import waypost.core.storage.Stored;

/** A job's files. Only they hold an upload's other columns, so deleting them removes the recipients' data. */
public final class JobFiles {
    private static final Duration URL_LIFETIME = Duration.ofHours(1);
    private static final int DELETES_AT_ONCE = 50;
    private static final Pattern KEY = Pattern.compile(prefix("([^/]+)"));

    private final ObjectStore objects;

    public JobFiles(ObjectStore objects) {
        this.objects = objects;
    }

    public URI uploadUrl(Job job) {
        return objects.uploadUrl(Bucket.FILES, upload(job.id()), URL_LIFETIME);
    }

    public URI resultUrl(Job job) {
        String name = JobView.typeOf(job.spec()).name().toLowerCase(Locale.ROOT) + "-" + job.id() + ".csv";
        return objects.downloadUrl(Bucket.FILES, result(job.id()), name, URL_LIFETIME);
    }

    public Optional<Long> uploadSize(Job job) {
        return objects.describe(Bucket.FILES, upload(job.id())).map(ObjectStore.Entry::sizeBytes);
    }

    public InputStream openUpload(Job job) {
        return present(objects.open(Bucket.FILES, upload(job.id())), job);
    }

    public void writeChunk(Job job, String folder, int chunk, List<? extends Stored> rows) {
        JsonLines.write(objects, Bucket.FILES, part(job, folder, "in", chunk), rows.stream());
    }

    public <T> List<T> readChunk(Job job, int chunk, Class<T> rowType) {
        String key = part(job, job.requirePlan().folderOf(chunk), "in", chunk);
        return present(JsonLines.read(objects, Bucket.FILES, key, rowType), job);
    }

    public void writeResults(Job job, int chunk, List<RowResult> results) {
        JsonLines.write(objects, Bucket.FILES, part(job, job.requirePlan().folder(), "out", chunk), results.stream());
    }

    public List<RowResult> readResults(Job job, int chunk) {
        String key = part(job, job.requirePlan().folder(), "out", chunk);
        return present(JsonLines.read(objects, Bucket.FILES, key, RowResult.class), job);
    }

    public void writeSample(Job job, List<SampleRow> rows) {
        JsonLines.write(objects, Bucket.FILES, part(job, job.requirePlan().folder(), "sample", 0), rows.stream());
    }

    /** None but for a campaign's dry run that has its result. */
    public List<SampleRow> readSample(Job job) {
        if (!(job.spec() instanceof JobSpec.Recipients spec && spec.dryRun() && job.hasResult())) {
            return List.of();
        }
        return JsonLines.read(
                        objects, Bucket.FILES, part(job, job.requirePlan().folder(), "sample", 0), SampleRow.class)
                .orElse(List.of());
    }

    public void writeResultFile(Job job, ObjectStore.Content csv) {
        objects.write(Bucket.FILES, result(job.id()), csv);
    }

    /** Stores one {@link ValueFilter} for each chunk, in order. */
    public void writeFilters(Job job, ObjectStore.Content filters) {
        objects.write(Bucket.FILES, filters(job.id()), filters);
    }

    public InputStream openFilters(Job job) {
        return present(objects.open(Bucket.FILES, filters(job.id())), job);
    }

    /** The 8,000 files of the largest job take a few seconds. */
    void deleteAll(Job job) {
        Parallel.forEach(
                objects.list(Bucket.FILES, prefix(job.id())).toList(),
                DELETES_AT_ONCE,
                file -> objects.delete(Bucket.FILES, file.key()));
    }

    static Optional<String> jobIdOf(String key) {
        return Optional.of(KEY.matcher(key)).filter(Matcher::lookingAt).map(found -> found.group(1));
    }

    public static String upload(String jobId) {
        return prefix(jobId) + "upload";
    }

    public static String result(String jobId) {
        return prefix(jobId) + "result.csv";
    }

    private static String filters(String jobId) {
        return prefix(jobId) + "filters";
    }

    private static String part(Job job, String folder, String side, int chunk) {
        return prefix(job.id()) + folder + "/" + side + "-" + SortKeys.of(chunk) + ".json.gz";
    }

    private static String prefix(String jobId) {
        return "jobs/" + jobId + "/";
    }

    private static <T> T present(Optional<T> file, Job job) {
        return file.orElseThrow(() -> new StorageException("a file of " + job.id() + " is missing"));
    }
}
