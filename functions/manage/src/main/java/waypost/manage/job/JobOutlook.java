package waypost.manage.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import waypost.core.campaign.Campaign;
import waypost.core.domain.Domain;
import waypost.core.stop.StopListReader;
import waypost.management.api.Warning;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.domain.DomainRepository;
import waypost.management.job.Job;
import waypost.management.job.JobPlan;
import waypost.management.job.JobSpec;
import waypost.management.link.StateWarnings;

/** Warns where the links that a job makes, or would make, will not redirect, or not as its dry run showed. */
public final class JobOutlook {
    private static final Warning CHANGED = new Warning(
            "campaign_changed",
            "The campaign's destinations, key or segments have changed since this file was checked, so its links may not be as shown. Check it again.");

    private final CampaignRepository campaigns;
    private final CampaignViews campaignViews;
    private final DomainRepository domains;
    private final StopListReader stops;

    public JobOutlook(
            CampaignRepository campaigns, CampaignViews campaignViews, DomainRepository domains, StopListReader stops) {
        this.campaigns = campaigns;
        this.campaignViews = campaignViews;
        this.domains = domains;
        this.stops = stops;
    }

    /** For the jobs of one brand's answer: it reads each campaign and domain once. */
    Function<Job, List<Warning>> warnings() {
        Map<String, Campaign> read = new HashMap<>();
        Map<String, List<Warning>> byCampaign = new HashMap<>();
        Map<Optional<Domain>, List<Warning>> byDomain = new HashMap<>();
        return job -> switch (job.spec()) {
            case JobSpec.ForCampaign recipients -> {
                Campaign campaign = read.computeIfAbsent(
                        recipients.campaignId(), id -> campaigns.find(id).orElseThrow());
                List<Warning> ofLinks =
                        byCampaign.computeIfAbsent(campaign.id(), _ -> campaignViews.warningsForLinks(campaign));
                yield isOutOfDate(job, campaign)
                        ? Stream.concat(Stream.of(CHANGED), ofLinks.stream()).toList()
                        : ofLinks;
            }
            case JobSpec.Import moved ->
                byDomain.computeIfAbsent(
                        Optional.ofNullable(moved.domain()), domain -> ofImport(job.brandId(), domain));
            default -> List.of();
        };
    }

    private static boolean isOutOfDate(Job job, Campaign campaign) {
        String readWith =
                job.plan() == null ? null : job.plan().layout().peopleOrNone().readWith();
        return job.isDryRun()
                && job.hasResult()
                && job.input().runId() == null
                && readWith != null
                && !readWith.equals(JobPlan.People.digestOf(campaign));
    }

    private List<Warning> ofImport(String brandId, Optional<Domain> domain) {
        Optional<Domain> lost = domain.filter(named -> !named.isShared()
                && domains.site(named)
                        .filter(site -> site.brandId().equals(brandId))
                        .isEmpty());
        return Stream.concat(
                        stops.current().onBrand(brandId).map(StateWarnings::brandBlocked).stream(),
                        lost.map(StateWarnings::domainLost).stream())
                .toList();
    }
}
