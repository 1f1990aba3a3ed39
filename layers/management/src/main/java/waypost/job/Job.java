package waypost.job;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.storage.Index;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Query;
import waypost.storage.SortKeys;
import waypost.storage.TableName;

/**
 * Work on many rows: a campaign's file, an import or an export. Its item is kept for good, as its links are.
 *
 * @param keyId the API key that asked
 */
public record Job(
        String id,
        String brandId,
        String keyId,
        Order order,
        Seed seed,
        Instant createdAt,
        Status status,
        @Nullable Plan plan,
        Tally tally,
        Retention files,
        long version) {
    /** What fixes each row's candidate codes: a secret of the job's own, and the word list that it began with. */
    public record Seed(String secret, int wordList) {}

    /** {@code reviewAt} is when to see whether the files are due for deletion; there is none once they are gone. */
    public record Retention(
            @Nullable Instant reviewAt, @Nullable Instant deletedAt) {}

    public static Key storageKey(String id) {
        return TableName.CONTROL.key("job#" + id);
    }

    /** A campaign's jobs, oldest first, like the two lists below. */
    public static Query ofCampaign(String campaignId) {
        return Query.of(TableName.CONTROL, Index.BY_OWNER, "jobs#" + campaignId);
    }

    public static Query imports(String brandId) {
        return Query.of(TableName.CONTROL, Index.BY_OWNER, "imports#" + brandId);
    }

    public static Query exports(String brandId) {
        return Query.of(TableName.CONTROL, Index.BY_OWNER, "exports#" + brandId);
    }

    public static Query dueForReview(Instant now) {
        return Query.of(TableName.CONTROL, Index.BY_TOPIC, "job-files").between(null, SortKeys.of(now));
    }

    public Plan requirePlan() {
        return requireNonNull(plan, "the job's input has not been read");
    }

    public boolean isFinished() {
        return status.phase() == Status.Phase.FINISHED;
    }

    public boolean allChunksDone() {
        return plan != null && tally.chunks() == plan.chunks();
    }

    public boolean hasResult() {
        return isFinished()
                && allChunksDone()
                && (order.makesLinks() || !status.cancelled())
                && files.deletedAt() == null;
    }

    public Job with(Status next) {
        return new Job(id, brandId, keyId, order, seed, createdAt, next, plan, tally, files, version);
    }

    public Job with(Plan next) {
        return new Job(id, brandId, keyId, order, seed, createdAt, status, next, tally, files, version);
    }

    public Job with(Tally next) {
        return new Job(id, brandId, keyId, order, seed, createdAt, status, plan, next, files, version);
    }

    public Job with(Retention next) {
        return new Job(id, brandId, keyId, order, seed, createdAt, status, plan, tally, next, version);
    }

    Job nextVersion() {
        return new Job(id, brandId, keyId, order, seed, createdAt, status, plan, tally, files, version + 1);
    }

    /** Its place in its list. */
    String sortKey() {
        return SortKeys.of(createdAt) + "#" + id;
    }

    Item toItem() {
        Query list = switch (order) {
            case Order.Recipients recipients -> ofCampaign(recipients.campaignId());
            case Order.Import _ -> imports(brandId);
            default -> exports(brandId);
        };
        Item item =
                Item.of(storageKey(id), this).withVersion(version).indexed(Index.BY_OWNER, list.partition(), sortKey());
        return files.reviewAt() == null
                ? item
                : item.indexed(Index.BY_TOPIC, "job-files", SortKeys.of(files.reviewAt()));
    }
}
