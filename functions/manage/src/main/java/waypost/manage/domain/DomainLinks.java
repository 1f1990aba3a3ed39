package waypost.manage.domain;

import java.util.List;
import waypost.core.campaign.Campaign;
import waypost.core.domain.Domain;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.manage.link.LinkCount;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.JobList;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.link.LinkPage;
import waypost.management.link.LinkRepository;

/** Counts a brand's links on a domain. No index lists them, so it reads a bounded amount, and says if that was not all. */
public final class DomainLinks {
    private static final PageRequest FIRST_THOUSAND = new PageRequest(1000, null);
    private static final int MAX_PAGES_OF_SINGLES = 5;
    private static final int MAX_CAMPAIGNS = 25;

    private final LinkRepository links;
    private final CampaignRepository campaigns;
    private final JobRepository jobs;

    public DomainLinks(LinkRepository links, CampaignRepository campaigns, JobRepository jobs) {
        this.links = links;
        this.campaigns = campaigns;
        this.jobs = jobs;
    }

    LinkCount count(String brandId, Domain domain) {
        return singles(brandId, domain).plus(ofCampaigns(brandId, domain)).plus(imported(brandId, domain));
    }

    private LinkCount singles(String brandId, Domain domain) {
        long found = 0;
        String cursor = null;
        int pages = 0;
        do {
            LinkPage page = links.lists().newestSinglesOf(brandId, new PageRequest(FIRST_THOUSAND.limit(), cursor));
            found += page.links().stream()
                    .filter(link -> link.key().domain().equals(domain)
                            && !link.restrictions().deleted())
                    .count();
            cursor = page.nextCursor();
        } while (cursor != null && ++pages < MAX_PAGES_OF_SINGLES);
        return new LinkCount(found, cursor != null);
    }

    private LinkCount ofCampaigns(String brandId, Domain domain) {
        Page<Campaign> page = campaigns.newestFirst(brandId, FIRST_THOUSAND);
        List<Campaign> onDomain = page.items().stream()
                .filter(campaign -> campaign.domain().equals(domain))
                .toList();
        return onDomain.stream()
                .limit(MAX_CAMPAIGNS)
                .map(campaign -> LinkCount.madeBy(jobs.newestFirst(JobList.ofCampaign(campaign.id()), FIRST_THOUSAND)))
                .reduce(
                        new LinkCount(0, page.nextCursor() != null || onDomain.size() > MAX_CAMPAIGNS),
                        LinkCount::plus);
    }

    /** An import that named no domain left each row on its own, so any number of its links may be on this one. */
    private LinkCount imported(String brandId, Domain domain) {
        return LinkCount.madeBy(jobs.newestFirst(JobList.imports(brandId), FIRST_THOUSAND), job -> {
            Domain named = job.spec() instanceof JobSpec.Import spec ? spec.domain() : null;
            long created = job.progress().created();
            return new LinkCount(domain.equals(named) ? created : 0, named == null && created > 0);
        });
    }
}
