package waypost.housekeeping.screening;

import java.util.Optional;
import waypost.block.Block;
import waypost.block.Standings;
import waypost.block.Target;
import waypost.campaign.Campaign;
import waypost.link.HostIndex;
import waypost.link.LinkKey;
import waypost.office.Office;

/** Tells brands which of their links and campaigns a block on a host has stopped. A job's millions are not told one by one. */
final class HostBlockNews {
    private static final int MAX_EVENTS = 10_000;

    private final Office office;

    HostBlockNews(Office office) {
        this.office = office;
    }

    void announce(Block block) {
        office.stops().expire();
        office.tables()
                .queryAll(HostIndex.under(block.target().id()))
                .limit(MAX_EVENTS)
                .map(HostIndex::targetOf)
                .distinct()
                .forEach(target -> {
                    if (target.kind() == HostIndex.Kind.LINK) {
                        office.links()
                                .find(LinkKey.fromId(target.id()))
                                .map(office.links()::situation)
                                .filter(situation ->
                                        !situation.link().standing().deleted()
                                                && situation.block().equals(Optional.of(block.hold())))
                                .ifPresent(situation -> announce(
                                        block,
                                        Target.of(situation.link()),
                                        situation.link().brandId(),
                                        office.links().view(situation)));
                    } else if (target.kind() == HostIndex.Kind.CAMPAIGN) {
                        Campaign campaign = office.campaigns().find(target.id()).orElseThrow();
                        if (office.campaigns().situation(campaign).block().equals(Optional.of(block.hold()))) {
                            announce(
                                    block,
                                    Target.of(campaign),
                                    campaign.brandId(),
                                    office.campaigns().view(campaign));
                        }
                    }
                });
    }

    private void announce(Block block, Target target, String brandId, Record view) {
        office.blocks().announce(block.id(), target, "blocked", new Standings.Changed(brandId, view));
    }
}
