package waypost.manage.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import waypost.core.domain.Domain;
import waypost.core.stop.StopListReader;
import waypost.management.api.Warning;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.domain.DomainRepository;
import waypost.management.job.Job;
import waypost.management.job.JobSpec;
import waypost.management.link.StateWarnings;

/** Warns where the links that a job makes, or would make, will not redirect. */
public final class JobOutlook {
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
        Map<String, List<Warning>> byCampaign = new HashMap<>();
        Map<Optional<Domain>, List<Warning>> byDomain = new HashMap<>();
        return job -> switch (job.spec()) {
            case JobSpec.ForCampaign recipients ->
                byCampaign.computeIfAbsent(
                        recipients.campaignId(),
                        id -> campaignViews.warningsForLinks(campaigns.find(id).orElseThrow()));
            case JobSpec.Import moved ->
                byDomain.computeIfAbsent(
                        Optional.ofNullable(moved.domain()), domain -> ofImport(job.brandId(), domain));
            default -> List.of();
        };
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
