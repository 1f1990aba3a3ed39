package waypost.management.job;

import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import waypost.core.http.Problem;
import waypost.core.storage.Bucket;
import waypost.core.storage.JsonLines;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Parallel;
import waypost.core.storage.SortKeys;
import waypost.core.storage.StorageException;
import waypost.core.storage.Stored;
import waypost.core.storage.Tokens;

/** A job's files. Only they hold an upload's other columns, so deleting them removes the recipients' data. */
public final class JobFiles {
    public static final Duration URL_LIFETIME = Duration.ofHours(1);
    private static final int DELETES_AT_ONCE = 50;
    private static final String COPIES = "copies/";
    private static final Pattern KEY = Pattern.compile(prefix("([^/]+)"));

    private final ObjectStore objects;

    public JobFiles(ObjectStore objects) {
        this.objects = objects;
    }

    public URI uploadUrl(Job job) {
        return objects.uploadUrl(Bucket.FILES, upload(job.id()), URL_LIFETIME);
    }

    public URI resultUrl(Job job) {
        return objects.downloadUrl(Bucket.FILES, result(job), job.options().downloadName(job), URL_LIFETIME);
    }

    public Optional<Long> uploadSize(Job job) {
        return objects.describe(Bucket.FILES, input(job)).map(ObjectStore.Entry::sizeBytes);
    }

    public InputStream openUpload(Job job) {
        return present(objects.open(Bucket.FILES, input(job)), job);
    }

    /** Streams a job's file to a place among a job's files that no upload address reaches, and gives its name. */
    public String copyUpload(Job from, Job to) {
        String name = "upload-" + Tokens.random(8);
        objects.write(Bucket.FILES, prefix(to.id()) + COPIES + name, out -> {
            try (InputStream in = openUpload(from)) {
                in.transferTo(out);
            }
        });
        return name;
    }

    /** An earlier release's dry run kept no copy, so its upload stands in, unless it has been replaced since. */
    public void requireAsChecked(Job dryRun) {
        if (dryRun.input().copy() == null
                && objects.describe(Bucket.FILES, upload(dryRun.id()))
                        .filter(upload ->
                                !upload.modifiedAt().isAfter(dryRun.status().since()))
                        .isEmpty()) {
            throw Problem.conflict("file_changed", "The file is no longer the one that was checked. Upload it again.");
        }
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

    /** None but for an edit that has its result. They are from its first chunk. */
    public List<EditResult.Change> readFirstChanges(Job job) {
        if (!(job.spec() instanceof JobSpec.Editing
                && job.hasResult()
                && job.progress().changed() > 0)) {
            return List.of();
        }
        return JsonLines.read(objects, Bucket.FILES, part(job, job.requirePlan().folder(), "out", 0), RowResult.class)
                .map(EditResult.of(job)::sample)
                .orElse(List.of());
    }

    public void writeResultFile(Job job, ObjectStore.Content content) {
        objects.write(Bucket.FILES, result(job), content);
    }

    /** Stores one {@link ValueFilter} for each chunk, in order. */
    public void writeFilters(Job job, ObjectStore.Content filters) {
        objects.write(Bucket.FILES, filters(job.id()), filters);
    }

    public InputStream openFilters(Job job) {
        return present(objects.open(Bucket.FILES, filters(job.id())), job);
    }

    /**
     * The 8,000 files of the largest job take a few seconds.
     *
     * @param spareInput whether the job's file now belongs to another job, which has yet to copy it
     */
    void deleteAll(Job job, boolean spareInput) {
        Parallel.forEach(
                objects.list(Bucket.FILES, prefix(job.id()))
                        .filter(file -> !(spareInput && file.key().equals(input(job))))
                        .toList(),
                DELETES_AT_ONCE,
                file -> objects.delete(Bucket.FILES, file.key()));
    }

    static Optional<String> jobIdOf(String key) {
        return Optional.of(KEY.matcher(key)).filter(Matcher::lookingAt).map(found -> found.group(1));
    }

    public static String upload(String jobId) {
        return prefix(jobId) + "upload";
    }

    public static String result(Job job) {
        return prefix(job.id()) + "result" + job.options().resultFormat().extension();
    }

    /** The file that a job reads. */
    private static String input(Job job) {
        String copy = job.input().copy();
        return copy == null ? upload(job.id()) : prefix(job.id()) + COPIES + copy;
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
