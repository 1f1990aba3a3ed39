package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.management.abuse.HostIndexRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignView;
import waypost.management.campaign.CampaignViews;
import waypost.management.job.JobRepository;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkView;
import waypost.management.link.LinkViews;

/** Tells the operator who links to a host. */
public final class HostUseService {
    /** Something that leads, or has led, to a host. */
    public record HostUse(
            HostIndex.Kind kind,

            @JsonPropertyDescription("A link's DOMAIN/CODE, or a campaign's or job's id")
            String id,

            String brandId,
            @Nullable LinkView link,
            @Nullable CampaignView campaign) {}

    private final HostIndexRepository hosts;
    private final LinkRepository links;
    private final LinkViews linkViews;
    private final CampaignRepository campaigns;
    private final CampaignViews campaignViews;
    private final JobRepository jobs;

    public HostUseService(
            HostIndexRepository hosts,
            LinkRepository links,
            LinkViews linkViews,
            CampaignRepository campaigns,
            CampaignViews campaignViews,
            JobRepository jobs) {
        this.hosts = hosts;
        this.links = links;
        this.linkViews = linkViews;
        this.campaigns = campaigns;
        this.campaignViews = campaignViews;
        this.jobs = jobs;
    }

    Page<HostUse> list(String host, PageRequest page) {
        return hosts.sources(host, page).map(this::use);
    }

    private HostUse use(HostIndex.Source source) {
        return switch (source.kind()) {
            case LINK -> {
                Link link = links.find(LinkKey.fromId(source.id())).orElseThrow();
                yield new HostUse(source.kind(), source.id(), link.brandId(), linkViews.of(link), null);
            }
            case CAMPAIGN -> {
                Campaign campaign = campaigns.find(source.id()).orElseThrow();
                yield new HostUse(source.kind(), source.id(), campaign.brandId(), null, campaignViews.of(campaign));
            }
            case JOB ->
                new HostUse(
                        source.kind(), source.id(), jobs.require(source.id()).brandId(), null, null);
        };
    }
}
