package waypost.housekeeping.repair;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.link.Link;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Queues;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Task;
import waypost.core.storage.Versioned;
import waypost.core.storage.Write;
import waypost.management.brand.BrandRepository;
import waypost.management.job.JobLinks;
import waypost.management.link.LabelIndex;
import waypost.management.link.LinkRepository;

/** Goes once through every brand's links, and enters in the {@link LabelIndex} those that an earlier release stored. */
public final class LabelBackfill {
    public static final String TASK = "index-labels";

    /** Longer than a task waits in its queue and runs, so the loop has died. */
    private static final Duration STALLED_AFTER = Duration.ofMinutes(30);

    /** With 21 labels each, they fit a step at the least budget. */
    private static final int LINKS_PER_STEP = 200;

    private static final Key KEY = TableName.CONTROL.key("label-backfill");

    /** The loop's place is stored in the table, where the schedule can see it. */
    public record Run() implements Stored {}

    /** An import's links are read as they are now, so the last stage is for a campaign's links that were given labels. */
    enum Stage {
        @JsonProperty("singles")
        SINGLES,
        @JsonProperty("imported")
        IMPORTED,
        @JsonProperty("changed")
        CHANGED
    }

    /** @param brandId brands are taken in the order of their ids; none once all are done */
    record Checkpoint(
            @JsonProperty("brandId") @Nullable String brandId,
            @JsonProperty("stage") Stage stage,
            @JsonProperty("cursor") @Nullable String cursor,
            @JsonProperty("savedAt") Instant savedAt)
            implements Stored {}

    private final BrandRepository brands;
    private final LinkRepository links;
    private final JobLinks jobLinks;
    private final LabelIndex labels;
    private final Tables tables;
    private final Queues queues;
    private final Clock clock;

    public LabelBackfill(
            BrandRepository brands,
            LinkRepository links,
            JobLinks jobLinks,
            Tables tables,
            Queues queues,
            Clock clock) {
        this.brands = brands;
        this.links = links;
        this.jobLinks = jobLinks;
        this.labels = new LabelIndex(tables);
        this.tables = tables;
        this.queues = queues;
        this.clock = clock;
    }

    /** Starts the loop, unless it is running or done. */
    public void tick() {
        Versioned<Checkpoint> stored = read();
        Checkpoint at = stored.value();
        if (at.brandId() != null && !RecentReads.isFresh(at.savedAt(), clock.instant(), STALLED_AFTER)) {
            Checkpoint start = stored.version() == 0
                    ? startOfBrandAfter("")
                    : new Checkpoint(at.brandId(), at.stage(), at.cursor(), clock.instant());
            if (save(stored, start) && start.brandId() != null) {
                Task.of(TASK, new Run()).sendTo(queues);
            }
        }
    }

    /** Of two loops that take the same step, the one that loses the write ends. */
    public Optional<Run> step(Run run) {
        Versioned<Checkpoint> stored = read();
        String brandId = stored.value().brandId();
        return brandId != null && save(stored, advance(brandId, stored.value())) ? Optional.of(run) : Optional.empty();
    }

    private Checkpoint advance(String brandId, Checkpoint at) {
        PageRequest request = new PageRequest(LINKS_PER_STEP, at.cursor());
        Page<Link> page = switch (at.stage()) {
            case SINGLES -> links.lists().singlesOf(brandId, null, null, request);
            case IMPORTED -> jobLinks.imported(brandId, request);
            case CHANGED -> links.lists().changedOf(brandId, request);
        };
        links.indexLabels(page.items());
        if (page.nextCursor() != null) {
            return new Checkpoint(brandId, at.stage(), page.nextCursor(), clock.instant());
        }
        if (at.stage() != Stage.CHANGED) {
            return new Checkpoint(
                    brandId, at.stage() == Stage.SINGLES ? Stage.IMPORTED : Stage.CHANGED, null, clock.instant());
        }
        tables.write(LabelIndex.markComplete(brandId));
        return startOfBrandAfter(brandId);
    }

    private Checkpoint startOfBrandAfter(String brandId) {
        String next = brands.idsFrom(brandId).stream()
                .filter(id -> !id.equals(brandId) && !labels.isComplete(id))
                .findFirst()
                .orElse(null);
        return new Checkpoint(next, Stage.SINGLES, null, clock.instant());
    }

    private Versioned<Checkpoint> read() {
        return tables.get(KEY)
                .map(item -> item.readVersioned(Checkpoint.class))
                .orElse(new Versioned<>(new Checkpoint("", Stage.SINGLES, null, Instant.EPOCH), 0));
    }

    private boolean save(Versioned<Checkpoint> stored, Checkpoint next) {
        return tables.write(Write.after(stored.version(), Item.of(KEY, next)));
    }
}
