package waypost.manage.abuse;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import waypost.core.http.Problem;
import waypost.core.stop.Hold;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockRepository;
import waypost.management.abuse.BlockService;
import waypost.management.abuse.BlockTarget;
import waypost.management.abuse.Rescreening;
import waypost.management.api.Checks;
import waypost.management.api.Patch;
import waypost.management.api.TextSearch;
import waypost.management.api.Warning;

/** Places, corrects, lifts and shows the operator's blocks, and says what each change does and leaves undone. */
public final class OperatorBlockService {
    private final BlockService blockService;
    private final BlockRepository blocks;
    private final BlockTargets targets;
    private final BlockReach reach;
    private final ReviewSubjects subjects;
    private final TargetNames names;
    private final Rescreening rescreening;
    private final Clock clock;

    public OperatorBlockService(
            BlockService blockService,
            BlockRepository blocks,
            BlockTargets targets,
            BlockReach reach,
            ReviewSubjects subjects,
            TargetNames names,
            Rescreening rescreening,
            Clock clock) {
        this.blockService = blockService;
        this.blocks = blocks;
        this.targets = targets;
        this.reach = reach;
        this.subjects = subjects;
        this.names = names;
        this.rescreening = rescreening;
        this.clock = clock;
    }

    /** It counts no links, so that a takedown waits for nothing. */
    BlockView place(String keyId, BlockRequest request, Supplier<String> id) {
        String reason = checked(request.reason());
        BlockTarget target = targets.require(request);
        String blockId = id.get();
        if (blocks.wasLifted(blockId)) {
            throw Problem.conflict(
                    "block_lifted",
                    "This request placed a block that has been lifted since. To block again, use a new Idempotency-Key.");
        }
        String reasonNow = blocks.find(blockId).map(Block::reason).orElse(reason);
        Block block = new Block(blockId, target, reasonNow, null, keyId, clock.instant());
        blockService.place(block);
        return names.view(block)
                .with(
                        null,
                        Stream.concat(BlockWarnings.ofManyOwners(target).stream(), shownInstead(block).stream())
                                .toList());
    }

    /** Gives the block that the target has, if any, so that the caller can correct that one instead. */
    BlockView preview(String keyId, BlockRequest request) {
        String reason = checked(request.reason());
        BlockTarget target = targets.require(request);
        Block existing = subjects.holdsOn(target).stream()
                .filter(hold -> hold.isBlock() && hold.target().equals(target))
                .findFirst()
                .map(ActiveHold::block)
                .orElse(null);
        if (existing != null) {
            return names.view(existing)
                    .with(
                            null,
                            List.of(new Warning(
                                    BlockService.ALREADY_BLOCKED,
                                    "There is a block on " + names.phrase(target) + " already, for the reason “"
                                            + existing.reason() + "”.")));
        }
        BlockReach.Count count = reach.of(target, null).orElse(null);
        List<Warning> warnings =
                new ArrayList<>(BlockWarnings.ofManyOwners(target).stream().toList());
        if (target.scope() != BlockTarget.Scope.LINK) {
            warnings.addAll(BlockWarnings.ofReach(target, names.phrase(target), count));
        }
        return names.view(new Block("", target, reason, null, keyId, clock.instant()))
                .with(count == null ? null : count.covered(), warnings);
    }

    BlockView get(String id) {
        return names.view(require(id));
    }

    BlockView changeReason(String keyId, String id, Patch<BlockRoutes.BlockCorrection> patch) {
        Block block = require(id);
        String reason = checked(
                patch.applyTo(new BlockRoutes.BlockCorrection(block.reason())).reason());
        Block after = blockService.changeReason(block, reason, keyId);
        return names.view(after).with(null, shownInstead(after).stream().toList());
    }

    Page<BlockView> list(TextSearch search, PageRequest request) {
        Page<Block> page = blocks.newestFirst(search, this::searchTexts, request);
        Function<BlockTarget, String> name = namesOf(page.items());
        return page.map(block -> BlockView.of(block, names.address(block.target()), name.apply(block.target())));
    }

    void lift(String keyId, String id) {
        lift(keyId, require(id));
    }

    /** Lifts the block, unless it is a dry run, and tells what still holds its links. */
    BlockView liftAndTell(String keyId, String id, boolean dryRun) {
        Block block = require(id);
        List<ActiveHold> others = subjects.holdsOn(block.target()).stream()
                .filter(hold -> !hold.id().equals(id))
                .toList();
        List<Warning> warnings =
                new ArrayList<>(others.stream().map(names::stillHolds).toList());
        BlockView view = names.view(block);
        if (!dryRun) {
            // It comes before the count, which may be slow.
            lift(keyId, block);
        }
        BlockReach.Count count = reach.of(block.target(), id).orElse(null);
        if (count == null) {
            warnings.add(BlockWarnings.NOT_COUNTED);
        } else if (count.blockedOtherwise() > 0 && others.stream().noneMatch(ActiveHold::isBlock)) {
            warnings.add(BlockWarnings.ofBlockedOtherwise(count.blockedOtherwise()));
        }
        return view.with(dryRun && count != null ? count.covered() : null, warnings);
    }

    private void lift(String keyId, Block block) {
        blockService.lift(block, keyId);
        rescreening.afterLifting(block);
        subjects.afterLifting(block, keyId);
    }

    /** Viewers see one reason: that of the block nearest to the link, or else of a host's before a page's. */
    private Optional<Warning> shownInstead(Block block) {
        return subjects.holdsOn(block.target()).stream()
                .findFirst()
                .filter(first -> first.isBlock() && !first.id().equals(block.id()))
                .map(names::shownInstead);
    }

    private Function<Block, String> searchTexts(List<Block> batch) {
        Function<BlockTarget, String> name = namesOf(batch);
        return block -> String.join(
                " ",
                block.id(),
                block.target().scope().label(),
                block.target().id(),
                name.apply(block.target()),
                block.reason(),
                block.keyId());
    }

    private Function<BlockTarget, String> namesOf(List<Block> batch) {
        return names.ofAll(batch.stream().map(Block::target).toList());
    }

    private Block require(String id) {
        return blocks.find(id).orElseThrow(() -> Problem.notFound("block"));
    }

    private static String checked(String reason) {
        return Checks.text("reason", reason, Hold.MAX_REASON_LENGTH);
    }
}
