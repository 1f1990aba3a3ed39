package waypost.management.abuse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import waypost.core.backend.Backend;
import waypost.core.http.Problem;
import waypost.core.stop.Hold;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Contention;
import waypost.core.storage.Task;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;
import waypost.management.api.ApiJson;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.webhook.BrandEvent;

/** Places and lifts blocks. A block's record, its effect and its audit entry are one transaction. */
public final class BlockService {
    public static final String ALREADY_BLOCKED = "already_blocked";
    public static final String STOP_LIST_FULL = "stop_list_full";

    /** What a brand is told when all of its links are blocked. */
    private record BrandBlocked(
            @JsonProperty("brandId") String brandId,
            @JsonProperty("reason") String reason) {}

    private final Backend backend;
    private final AuditLog audit;
    private final RestrictionEditor standings;
    private final StopListEditor stopList;
    private final StopListReader stops;

    public BlockService(Backend backend, AuditLog audit, RestrictionEditor standings, StopListReader stops) {
        this.backend = backend;
        this.audit = audit;
        this.standings = standings;
        this.stopList = new StopListEditor(backend.tables());
        this.stops = stops;
    }

    public RestrictionEditor standings() {
        return standings;
    }

    public Optional<Block> find(String id) {
        return backend.tables().get(Block.storageKey(id)).map(item -> item.read(Block.class));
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
        Optional<RestrictionEditor.Changed> changed = apply(block, block.keyId(), true, change);
        BlockTarget target = block.target();
        if (target.scope() == BlockTarget.Scope.HOST) {
            Task.of(Block.ANNOUNCE_TASK, block).sendTo(backend.queues(), Duration.ZERO);
        } else {
            RestrictionEditor.Changed news = changed.orElseGet(
                    () -> new RestrictionEditor.Changed(target.id(), new BrandBlocked(target.id(), block.reason())));
            announce(block.id(), target, "blocked", news);
        }
    }

    public void lift(Block block, String keyId) {
        apply(block, keyId, false, old -> old.filter(hold -> !hold.id().equals(block.id())));
    }

    /** Tells the target's brand, through its webhooks. One cause and target always give the same event id. */
    public void announce(String causeId, BlockTarget target, String verb, RestrictionEditor.Changed news) {
        String eventId = "evt_" + Tokens.digest(causeId + target.id()).substring(0, 24);
        BrandEvent.of(
                        eventId,
                        news.brandId(),
                        target.action(verb),
                        backend.clock().instant(),
                        ApiJson.tree(news.view()))
                .publish(backend.queues());
    }

    private Optional<RestrictionEditor.Changed> apply(
            Block block, String keyId, boolean placing, UnaryOperator<Optional<Hold>> change) {
        BlockTarget target = block.target();
        String verb = placing ? "blocked" : "unblocked";
        Write record = placing ? new Write.Put(block.toItem()) : new Write.Delete(Block.storageKey(block.id()));
        Optional<String> entry = target.stopListEntry();
        if (entry.isEmpty()) {
            return Optional.of(standings.change(
                    target,
                    keyId,
                    verb,
                    restrictions -> restrictions.withBlock(change.apply(Optional.ofNullable(restrictions.block()))
                            .orElse(null)),
                    List.of(record)));
        }
        String brandId = target.scope() == BlockTarget.Scope.BRAND ? target.id() : AuditLog.PLATFORM;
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
