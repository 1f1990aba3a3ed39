package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import waypost.core.link.HostIndex;
import waypost.core.link.LinkKey;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.management.abuse.BlockTarget;
import waypost.management.abuse.HostIndexRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignView;
import waypost.management.campaign.CampaignViews;
import waypost.management.job.Job;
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

            @JsonPropertyDescription("The short URL, the campaign's name, or what the job was")
            String name,

            String brandId,
            String brandName,
            @Nullable LinkView link,
            @Nullable CampaignView campaign) {}

    private final HostIndexRepository hosts;
    private final LinkRepository links;
    private final LinkViews linkViews;
    private final CampaignRepository campaigns;
    private final CampaignViews campaignViews;
    private final JobRepository jobs;
    private final TargetNames names;

    public HostUseService(
            HostIndexRepository hosts,
            LinkRepository links,
            LinkViews linkViews,
            CampaignRepository campaigns,
            CampaignViews campaignViews,
            JobRepository jobs,
            TargetNames names) {
        this.hosts = hosts;
        this.links = links;
        this.linkViews = linkViews;
        this.campaigns = campaigns;
        this.campaignViews = campaignViews;
        this.jobs = jobs;
        this.names = names;
    }

    Page<HostUse> list(String host, PageRequest page) {
        Map<String, String> brandNames = new HashMap<>();
        UnaryOperator<String> brandName = id -> brandNames.computeIfAbsent(id, _ -> names.of(BlockTarget.ofBrand(id)));
        return hosts.sources(host, page).map(source -> use(source, brandName));
    }

    private HostUse use(HostIndex.Source source, UnaryOperator<String> brandName) {
        return switch (source.kind()) {
            case LINK -> {
                LinkView link =
                        linkViews.of(links.find(LinkKey.fromId(source.id())).orElseThrow());
                yield new HostUse(
                        source.kind(),
                        source.id(),
                        link.shortUrl(),
                        link.brandId(),
                        brandName.apply(link.brandId()),
                        link,
                        null);
            }
            case CAMPAIGN -> {
                CampaignView campaign =
                        campaignViews.of(campaigns.find(source.id()).orElseThrow());
                yield new HostUse(
                        source.kind(),
                        source.id(),
                        campaign.name(),
                        campaign.brandId(),
                        brandName.apply(campaign.brandId()),
                        null,
                        campaign);
            }
            case JOB -> {
                Job job = jobs.require(source.id());
                String campaignId = job.spec().campaignId();
                String name = campaignId == null
                        ? "An imported file"
                        : "A file of " + names.phrase(new BlockTarget(BlockTarget.Scope.CAMPAIGN, campaignId));
                yield new HostUse(
                        source.kind(), source.id(), name, job.brandId(), brandName.apply(job.brandId()), null, null);
            }
        };
    }
}
