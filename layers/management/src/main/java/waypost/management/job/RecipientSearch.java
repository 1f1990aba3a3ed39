package waypost.management.job;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Page;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tables;

/** Finds a campaign's rows by the value of any cell, or by their link, for as long as its files are kept. */
public final class RecipientSearch {
    /** {@code values} are the row's cells, by column. */
    public record Recipient(
            String jobId,
            long row,
            @Nullable String shortUrl,
            @Nullable String error,
            Map<String, String> values) {}

    private final Tables tables;
    private final JobFiles files;

    public RecipientSearch(Tables tables, ObjectStore objects) {
        this.tables = tables;
        this.files = new JobFiles(objects);
    }

    public Page<Recipient> find(String campaignId, String value, int limit, @Nullable String cursor) {
        return new ChunkPager<>(tables, job -> likelyChunks(job, value), (job, chunk) -> matches(job, chunk, value))
                .page(Job.ofCampaign(campaignId), limit, cursor);
    }

    private List<Integer> likelyChunks(Job job, String value) {
        if (!job.spec().makesLinks() || !job.hasResult()) {
            return List.of();
        }
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(files.openFilters(job)))) {
            List<Integer> chunks = new ArrayList<>();
            for (int chunk = 0; chunk < job.requirePlan().chunks(); chunk++) {
                if (ValueFilter.readFrom(in).mayHave(value)) {
                    chunks.add(chunk);
                }
            }
            return chunks;
        } catch (IOException e) {
            throw new StorageException("cannot read the filters of " + job.id(), e);
        }
    }

    private List<Recipient> matches(Job job, int chunk, String value) {
        String wanted = ValueFilter.plain(value);
        return files.readResults(job, chunk).stream()
                .filter(row -> row.values().map(ValueFilter::plain).anyMatch(wanted::equals))
                .map(row -> new Recipient(job.id(), row.row(), row.shortUrl(), row.error(), named(job, row)))
                .toList();
    }

    private static Map<String, String> named(Job job, RowResult row) {
        List<String> columns = job.requirePlan().layout().columns();
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            values.putIfAbsent(columns.get(i), row.cells().get(i));
        }
        return values;
    }
}
