package waypost.housekeeping.screening;

import java.util.Optional;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.stop.StopListReader;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockService;
import waypost.management.abuse.BlockTarget;
import waypost.management.abuse.HostIndexRepository;
import waypost.management.abuse.RestrictionEditor;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;

/** Tells brands which of their links and campaigns a block on a host has stopped. A job's millions are not told one by one. */
public final class HostBlockNotifier {
    private static final int MAX_EVENTS = 10_000;

    private final BlockService blockService;
    private final HostIndexRepository hosts;
    private final LinkRepository links;
    private final LinkViews linkViews;
    private final CampaignRepository campaigns;
    private final CampaignViews campaignViews;
    private final StopListReader stops;

    public HostBlockNotifier(
            BlockService blockService,
            HostIndexRepository hosts,
            LinkRepository links,
            LinkViews linkViews,
            CampaignRepository campaigns,
            CampaignViews campaignViews,
            StopListReader stops) {
        this.blockService = blockService;
        this.hosts = hosts;
        this.links = links;
        this.linkViews = linkViews;
        this.campaigns = campaigns;
        this.campaignViews = campaignViews;
        this.stops = stops;
    }

    public void announce(Block block) {
        stops.expire();
        hosts.sources(block.target().id(), MAX_EVENTS).distinct().forEach(source -> {
            switch (source.kind()) {
                case LINK -> links.find(LinkKey.fromId(source.id())).ifPresent(link -> announce(block, link));
                case CAMPAIGN -> announce(block, campaigns.find(source.id()).orElseThrow());
                case JOB -> {}
            }
        });
    }

    private void announce(Block block, Link link) {
        LinkContext context = linkViews.context(link);
        if (!link.restrictions().deleted() && context.block().equals(Optional.of(block.hold()))) {
            announce(block, BlockTarget.of(link), link.brandId(), linkViews.of(context));
        }
    }

    private void announce(Block block, Campaign campaign) {
        if (campaignViews.context(campaign).block().equals(Optional.of(block.hold()))) {
            announce(block, BlockTarget.of(campaign), campaign.brandId(), campaignViews.of(campaign));
        }
    }

    private void announce(Block block, BlockTarget target, String brandId, Record view) {
        blockService.announce(block.id(), target, "blocked", new RestrictionEditor.Changed(brandId, view));
    }
}
