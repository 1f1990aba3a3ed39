package waypost.housekeeping.snapshot;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import waypost.core.stop.StopListReader;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Page;
import waypost.core.storage.Parallel;
import waypost.core.storage.Queues;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Sleeper;
import waypost.core.storage.Stored;
import waypost.core.storage.Tables;
import waypost.core.storage.Task;
import waypost.core.storage.Versioned;
import waypost.housekeeping.snapshot.SnapshotRun.Stage;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.link.LinkViews;
import waypost.management.url.ShortUrls;

/**
 * Copies brands, campaigns, the links that no manifest describes, and their history to the warehouse. A run over a brand
 * reads only its new links, and what its audit log names. A renewal reads all again, for changes that leave no entry there.
 */
public final class Snapshots {
    public static final String TASK = "snapshot-links";
    public static final int LINKS_PER_FILE = 5000;

    private static final int BRANDS_AT_ONCE = 16;

    /** Past so many changes, reading everything in order is cheaper than patching files one by one. */
    private static final int MAX_STEPS_OF_CHANGES = 40;

    /** A longer renewal goes on in the next run, so that new links and changes do not wait for it. */
    private static final Duration RENEWS_FOR = Duration.ofMinutes(10);

    /** Likewise for a long backlog of history. */
    private static final Duration COPIES_HISTORY_FOR = Duration.ofMinutes(5);

    private static final Set<String> CHANGES_TO_MANY_LINKS =
            Set.of("brand.blocked", "brand.unblocked", "domain.verified", "domain.lost", "domain.released");

    /** Format 1's task for one file, which may still be queued. */
    public record LinkFile(
            @JsonProperty("brandId") String brandId,
            @JsonProperty("number") int number) implements Stored {
        public static final String TASK = "snapshot-chunk";
    }

    private final BrandRepository brands;
    private final SnapshotStates states;
    private final SnapshotFiles files;
    private final BrandCopier copier;
    private final HistoryCopier history;
    private final CatchUp catchUp;
    private final ShortUrls shortUrls;
    private final Queues queues;
    private final Clock clock;

    public Snapshots(
            BrandRepository brands,
            LinkViews linkViews,
            CampaignViews campaignViews,
            ShortUrls shortUrls,
            AuditLog audit,
            Tables tables,
            ObjectStore objects,
            Queues queues,
            Clock clock,
            Sleeper sleeper,
            int linksPerFile) {
        this.brands = brands;
        this.states = new SnapshotStates(tables);
        this.files = new SnapshotFiles(objects);
        this.copier = new BrandCopier(tables, audit, linkViews, campaignViews, files, linksPerFile);
        this.catchUp = new CatchUp(states, copier, this::ask, clock, sleeper);
        this.history = new HistoryCopier(audit, files, linksPerFile);
        this.shortUrls = shortUrls;
        this.queues = queues;
        this.clock = clock;
    }

    /** Asks for a run over each brand that needs one. */
    public void tick() {
        List<Brand> all = brands.all().toList();
        if (Parallel.map(all, BRANDS_AT_ONCE, brand -> askIfBehind(brand.id())).contains(true)) {
            files.write("brands/all", all.stream().map(brand -> SnapshotLines.of(brand, shortUrls)));
        }
    }

    public void ask(String brandId) {
        Task.of(SnapshotRun.TASK, SnapshotRun.of(brandId, clock.instant()))
                .forBrand(brandId)
                .sendTo(queues);
    }

    /**
     * Copies a brand's new links and changes now, for about 20 s at most, and gives the time up to which its snapshot is
     * complete. There is none before a brand's first snapshot.
     */
    public Optional<Instant> catchUp(String brandId) {
        return catchUp.run(brandId);
    }

    /** Takes a run's next step. A run ends if another holds the brand. */
    public Optional<SnapshotRun> step(SnapshotRun run) {
        return states.hold(run.brandId(), run.id(), clock.instant()).flatMap(held -> switch (run.stage()) {
            case START -> Optional.of(start(run, held.value()));
            case CHANGES -> Optional.of(copyChanges(run, held.value()));
            case NEW_LINKS -> Optional.of(copyNewLinks(run));
            case HISTORY -> copyHistory(run, held);
            case CAMPAIGNS -> {
                copier.copyCampaignsAndJobLinks(run.brandId());
                // A first run has just read every link.
                yield run.from() == null ? end(run, held, null) : Optional.of(run.in(Stage.RENEWAL));
            }
            case RENEWAL -> renew(run, held);
        });
    }

    private boolean askIfBehind(String brandId) {
        Instant now = clock.instant();
        Taken taken = states.read(brandId).value();
        Instant from = taken.missingFrom(now);
        boolean behind = from == null
                || taken.isDueForRenewal(now)
                || taken.renewalCursor() != null
                || taken.isHistoryBehind()
                || copier.hasNewsFrom(brandId, from);
        if (behind && !taken.isHeld(now)) {
            ask(brandId);
        }
        return behind;
    }

    private SnapshotRun start(SnapshotRun asked, Taken taken) {
        Instant now = clock.instant();
        SnapshotRun run = asked.starting(now, taken.missingFrom(now));
        if (run.from() == null) {
            copier.prepare(run.brandId());
            return run.renewingIf(true).in(Stage.NEW_LINKS);
        }
        return run.renewingIf(taken.isDueForRenewal(now)).in(Stage.CHANGES);
    }

    private SnapshotRun copyChanges(SnapshotRun run, Taken taken) {
        Page<AuditEntry> page = copier.copyChanges(run.brandId(), requireNonNull(run.from()), run.cursor());
        // A renewal that began just after a block may have had the stop list from before it.
        Instant renewed = taken.fullAt().minus(StopListReader.BACK_OFFICE_LIFETIME);
        SnapshotRun next = run.renewingIf(page.items().stream()
                .anyMatch(change -> CHANGES_TO_MANY_LINKS.contains(change.action())
                        && !change.at().isBefore(renewed)));
        if (page.nextCursor() == null) {
            return next.in(Stage.NEW_LINKS);
        }
        return run.steps() + 1 < MAX_STEPS_OF_CHANGES
                ? next.at(page.nextCursor())
                : next.renewingIf(true).in(Stage.NEW_LINKS);
    }

    private SnapshotRun copyNewLinks(SnapshotRun run) {
        return copier.copyLinks(run.brandId(), run.from(), run.cursor())
                .map(run::at)
                .orElseGet(() -> run.in(Stage.HISTORY));
    }

    private Optional<SnapshotRun> copyHistory(SnapshotRun run, Versioned<Taken> held) {
        Instant from =
                run.cursor() == null ? held.value().historyMissingFrom(clock.instant()) : Instant.parse(run.cursor());
        Optional<Instant> more = history.copy(run.brandId(), from);
        Instant unsure = Taken.missedBy(run.startedAt());
        Taken reached =
                held.value().withHistoryFrom(more.filter(unsure::isAfter).orElse(unsure));
        return states.replace(run.brandId(), held, reached)
                .flatMap(stored ->
                        more.isPresent() && RecentReads.isFresh(run.startedAt(), clock.instant(), COPIES_HISTORY_FOR)
                                ? Optional.of(run.at(more.get().toString()))
                                : renewOrEnd(run, stored));
    }

    private Optional<SnapshotRun> renewOrEnd(SnapshotRun run, Versioned<Taken> held) {
        if (run.renews()) {
            return Optional.of(run.in(Stage.CAMPAIGNS));
        }
        String renewal = held.value().renewalCursor();
        return renewal == null
                ? end(run, held, null)
                : Optional.of(run.in(Stage.RENEWAL).at(renewal));
    }

    private Optional<SnapshotRun> renew(SnapshotRun run, Versioned<Taken> held) {
        Optional<String> more = copier.copyLinks(run.brandId(), null, run.cursor());
        return more.isPresent() && RecentReads.isFresh(run.startedAt(), clock.instant(), RENEWS_FOR)
                ? more.map(run::at)
                : end(run, held, more.orElse(null));
    }

    private Optional<SnapshotRun> end(SnapshotRun run, Versioned<Taken> held, @Nullable String renewalCursor) {
        states.replace(run.brandId(), held, held.value().afterRun(run, renewalCursor));
        return Optional.empty();
    }
}
