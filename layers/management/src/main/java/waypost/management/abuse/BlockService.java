package waypost.management.abuse;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.stop.Hold;
import waypost.core.stop.StopList;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Contention;
import waypost.core.storage.Queues;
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
    public record BrandBlocked(
            @JsonProperty("brandId") String brandId,
            @JsonProperty("reason") String reason) {}

    private final BlockRepository blocks;
    private final RestrictionEditor restrictions;
    private final StopListEditor stopList;
    private final StopListReader stops;
    private final AuditLog audit;
    private final Queues queues;
    private final Clock clock;

    public BlockService(
            BlockRepository blocks,
            RestrictionEditor restrictions,
            StopListEditor stopList,
            StopListReader stops,
            AuditLog audit,
            Queues queues,
            Clock clock) {
        this.blocks = blocks;
        this.restrictions = restrictions;
        this.stopList = stopList;
        this.stops = stops;
        this.audit = audit;
        this.queues = queues;
        this.clock = clock;
    }

    /** Refuses a target that has another block. Placing the same block again changes nothing. */
    public void place(Block block) {
        place(block, StopList.MAX_ENTRIES);
    }

    /** For a host or page that has too many links to block one by one. It finds room on a full stop list. */
    public void placeWithReserve(Block block) {
        place(block, StopList.MAX_ENTRIES + StopList.RESERVE);
    }

    private void place(Block block, int maxEntries) {
        UnaryOperator<Optional<Hold>> change = old -> {
            if (old.isPresent() && !old.get().id().equals(block.id())) {
                throw Problem.conflict(
                        ALREADY_BLOCKED,
                        "This " + block.target().scope().label() + " is already blocked, for the reason “"
                                + old.get().reason() + "”. You can change that block's reason.");
            }
            // A repeat must not undo a correction of the reason.
            return old.or(() -> Optional.of(block.hold()));
        };
        Optional<RestrictionEditor.Changed> onItem =
                apply(null, block, block.keyId(), maxEntries, blocks.insert(block), change);
        BlockTarget target = block.target();
        if (target.scope() == BlockTarget.Scope.HOST || target.scope() == BlockTarget.Scope.PAGE) {
            Task.of(Block.ANNOUNCE_TASK, block).sendTo(queues);
        } else {
            RestrictionEditor.Changed changed = onItem.orElseGet(
                    () -> new RestrictionEditor.Changed(target.id(), new BrandBlocked(target.id(), block.reason())));
            announce(block.id(), target, "blocked", changed);
        }
    }

    public void lift(Block block, String keyId) {
        apply(
                block,
                null,
                keyId,
                StopList.MAX_ENTRIES,
                blocks.delete(block, clock.instant()),
                old -> old.filter(hold -> !hold.id().equals(block.id())));
    }

    /** The block keeps its id, and with that any appeal against it. */
    public Block changeReason(Block block, String reason, String keyId) {
        Block after = block.withReason(reason);
        apply(block, after, keyId, StopList.MAX_ENTRIES + StopList.RESERVE, blocks.replace(after), old -> {
            if (old.filter(hold -> hold.id().equals(block.id())).isEmpty()) {
                throw changedMeanwhile();
            }
            return Optional.of(after.hold());
        });
        return after;
    }

    /**
     * Lifts a link's or campaign's own block, and sets or clears its suspicion. It is one write, so a link that goes from
     * blocked to suspicious is never open in between. It refuses to lift any block but the one that the caller has seen.
     */
    public RestrictionEditor.Changed liftOwnBlock(
            BlockTarget target, @Nullable Block seen, @Nullable Hold suspicion, String keyId) {
        return restrictions.change(
                target,
                keyId,
                suspicion == null ? "cleared" : "suspected",
                old -> {
                    if (old.block() != null && (seen == null || !seen.hold().equals(old.block()))) {
                        throw changedMeanwhile();
                    }
                    return old.withBlock(null).withSuspicion(suspicion);
                },
                seen == null ? List.of() : List.of(blocks.delete(seen, clock.instant())));
    }

    /** Tells the target's brand, through its webhooks. One cause and target always give the same event id. */
    public void announce(String causeId, BlockTarget target, String verb, RestrictionEditor.Changed changed) {
        String eventId = "evt_" + Tokens.digest(causeId + target.id()).substring(0, 24);
        BrandEvent.of(eventId, changed.brandId(), target.action(verb), clock.instant(), ApiJson.tree(changed.view()))
                .publish(queues);
    }

    private Optional<RestrictionEditor.Changed> apply(
            @Nullable Block before,
            @Nullable Block after,
            String keyId,
            int maxEntries,
            Write record,
            UnaryOperator<Optional<Hold>> change) {
        Block block = requireNonNull(after == null ? before : after);
        BlockTarget target = block.target();
        String verb = after == null ? "unblocked" : "blocked";
        Optional<String> entry = target.stopListEntry();
        if (entry.isEmpty()) {
            return Optional.of(restrictions.change(
                    target,
                    keyId,
                    verb,
                    old -> old.withBlock(
                            change.apply(Optional.ofNullable(old.block())).orElse(null)),
                    List.of(record)));
        }
        String brandId = target.scope() == BlockTarget.Scope.BRAND ? target.id() : AuditLog.PLATFORM;
        Contention.retry(() -> {
            List<Write> writes = stopList.edit(entry.get(), maxEntries, change);
            AuditEntry audited = audit.entry(keyId, target.action(verb), brandId, target.auditSubject(), before, after);
            List<Write> all = Stream.concat(writes.stream(), Stream.of(record)).toList();
            return writes.isEmpty() ? Optional.of(block) : audit.attempt(audited, all, block);
        });
        stops.expire();
        return Optional.empty();
    }

    private static Problem changedMeanwhile() {
        return Problem.conflict("block_changed", "Someone else has just changed the block. Look at it again.");
    }
}
