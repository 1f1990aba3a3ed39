package waypost.housekeeping.screening;

import java.util.Optional;
import waypost.core.campaign.Campaign;
import waypost.core.link.HostIndex;
import waypost.core.link.LinkKey;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockTarget;
import waypost.management.abuse.RestrictionEditor;
import waypost.management.office.Office;

/** Tells brands which of their links and campaigns a block on a host has stopped. A job's millions are not told one by one. */
final class HostBlockNotifier {
    private static final int MAX_EVENTS = 10_000;

    private final Office office;

    HostBlockNotifier(Office office) {
        this.office = office;
    }

    void announce(Block block) {
        office.stops().expire();
        office.tables()
                .queryAll(HostIndex.under(block.target().id()))
                .limit(MAX_EVENTS)
                .map(HostIndex::sourceOf)
                .distinct()
                .forEach(source -> {
                    if (source.kind() == HostIndex.Kind.LINK) {
                        office.links()
                                .find(LinkKey.fromId(source.id()))
                                .map(office.links()::context)
                                .filter(context ->
                                        !context.link().restrictions().deleted()
                                                && context.block().equals(Optional.of(block.hold())))
                                .ifPresent(context -> announce(
                                        block,
                                        BlockTarget.of(context.link()),
                                        context.link().brandId(),
                                        office.links().view(context)));
                    } else if (source.kind() == HostIndex.Kind.CAMPAIGN) {
                        Campaign campaign = office.campaigns().find(source.id()).orElseThrow();
                        if (office.campaigns().context(campaign).block().equals(Optional.of(block.hold()))) {
                            announce(
                                    block,
                                    BlockTarget.of(campaign),
                                    campaign.brandId(),
                                    office.campaigns().view(campaign));
                        }
                    }
                });
    }

    private void announce(Block block, BlockTarget target, String brandId, Record view) {
        office.blocks().announce(block.id(), target, "blocked", new RestrictionEditor.Changed(brandId, view));
    }
}
