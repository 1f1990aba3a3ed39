package waypost.block;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import waypost.api.Bodies;
import waypost.audit.Audit;
import waypost.audit.AuditEntry;
import waypost.home.Home;
import waypost.http.Problem;
import waypost.link.Hold;
import waypost.stop.StopListReader;
import waypost.storage.Contention;
import waypost.storage.Write;
import waypost.task.BrandEvent;
import waypost.task.Task;
import waypost.token.Tokens;

/** Places and lifts blocks. A block's record, its effect and its audit entry are one transaction. */
public final class Blocks {
    public static final String ALREADY_BLOCKED = "already_blocked";
    public static final String STOP_LIST_FULL = "stop_list_full";

    /** What a brand is told when all of its links are blocked. */
    private record BrandBlocked(String brandId, String reason) {}

    private final Home home;
    private final Audit audit;
    private final Standings standings;
    private final StopListEditor stopList;
    private final StopListReader stops;

    public Blocks(Home home, Audit audit, Standings standings, StopListReader stops) {
        this.home = home;
        this.audit = audit;
        this.standings = standings;
        this.stopList = new StopListEditor(home.tables());
        this.stops = stops;
    }

    public Standings standings() {
        return standings;
    }

    public Optional<Block> find(String id) {
        return home.tables().get(Block.storageKey(id)).map(item -> item.read(Block.class));
    }

    /** Refuses a target that has another block. Placing the same block again changes nothing. */
    public void place(Block block) {
        UnaryOperator<Optional<Hold>> change = old -> {
            if (old.isPresent() && !old.get().id().equals(block.id())) {
                throw Problem.conflict(
                        ALREADY_BLOCKED,
                        "This already has the block " + old.get().id() + ". Lift that first to change its reason.");
            }
            return Optional.of(block.hold());
        };
        Optional<Standings.Changed> changed = apply(block, block.keyId(), true, change);
        Target target = block.target();
        if (target.scope() == Target.Scope.HOST) {
            Task.of(Block.ANNOUNCE_TASK, block).sendTo(home.queues(), Duration.ZERO);
        } else {
            Standings.Changed news = changed.orElseGet(
                    () -> new Standings.Changed(target.id(), new BrandBlocked(target.id(), block.reason())));
            announce(block.id(), target, "blocked", news);
        }
    }

    public void lift(Block block, String keyId) {
        apply(block, keyId, false, old -> old.filter(hold -> !hold.id().equals(block.id())));
    }

    /** Tells the target's brand, through its webhooks. One cause and target always give the same event id. */
    public void announce(String causeId, Target target, String verb, Standings.Changed news) {
        String eventId = "evt_" + Tokens.digest(causeId + target.id()).substring(0, 24);
        BrandEvent.of(eventId, news.brandId(), target.action(verb), home.clock().instant(), Bodies.tree(news.view()))
                .publish(home.queues());
    }

    private Optional<Standings.Changed> apply(
            Block block, String keyId, boolean placing, UnaryOperator<Optional<Hold>> change) {
        Target target = block.target();
        String verb = placing ? "blocked" : "unblocked";
        Write record = placing ? new Write.Put(block.toItem()) : new Write.Delete(Block.storageKey(block.id()));
        Optional<String> entry = target.stopListEntry();
        if (entry.isEmpty()) {
            return Optional.of(standings.change(
                    target,
                    keyId,
                    verb,
                    standing -> standing.withBlock(
                            change.apply(Optional.ofNullable(standing.block())).orElse(null)),
                    List.of(record)));
        }
        String brandId = target.scope() == Target.Scope.BRAND ? target.id() : Audit.PLATFORM;
        Contention.retry(() -> {
            List<Write> writes = stopList.edit(entry.get(), change);
            AuditEntry audited = audit.entry(
                    keyId, target.action(verb), brandId, target.id(), placing ? null : block, placing ? block : null);
            List<Write> all = Stream.concat(writes.stream(), Stream.of(record)).toList();
            return writes.isEmpty() ? Optional.of(block) : audit.attempt(audited, all, block);
        });
        stops.expire();
        return Optional.empty();
    }
}
