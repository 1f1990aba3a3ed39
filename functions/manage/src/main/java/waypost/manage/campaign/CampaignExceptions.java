package waypost.manage.campaign;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.link.LinkSettings;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.management.api.Warning;
import waypost.management.job.Finding;
import waypost.management.job.Job;
import waypost.management.job.JobList;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.link.LinkRepository;

/**
 * Warns of the links that will not follow an edit of their campaign. No index lists them, so this reads one page each of
 * the campaign's jobs, the brand's single links since the campaign began, and its changed links. Where that does not
 * settle it, a warning with a code of its own says so.
 */
public final class CampaignExceptions {
    private static final PageRequest LINKS = new PageRequest(500, null);
    private static final PageRequest JOBS = new PageRequest(100, null);
    private static final String DESTINATION = "a destination or a split";
    private static final String EXPIRY = "an expiry";

    private final LinkRepository links;
    private final JobRepository jobs;

    public CampaignExceptions(LinkRepository links, JobRepository jobs) {
        this.links = links;
        this.jobs = jobs;
    }

    List<Warning> ofEdit(Campaign before, Campaign after) {
        boolean repointed =
                !before.settings().destination().equals(after.settings().destination());
        boolean newExpiry =
                !Objects.equals(before.settings().expiresAt(), after.settings().expiresAt());
        if (!repointed && !newExpiry) {
            return List.of();
        }
        List<Page<Link>> pages = List.of(
                links.singlesOf(after.brandId(), after.createdAt(), null, LINKS),
                links.changedOf(after.brandId(), LINKS));
        boolean unread = pages.stream().anyMatch(page -> page.nextCursor() != null);
        List<LinkSettings> own = pages.stream()
                .flatMap(page -> page.items().stream())
                .filter(link -> after.id().equals(link.settings().campaignId())
                        && !link.restrictions().deleted())
                .map(Link::settings)
                .toList();
        List<Warning> warnings = new ArrayList<>();
        List<String> unchecked = new ArrayList<>();
        if (repointed) {
            Page<Job> files = jobs.newestFirst(JobList.ofCampaign(after.id()), JOBS);
            if (own.stream().anyMatch(CampaignExceptions::leadsElsewhere)
                    || files.items().stream().anyMatch(job -> gaveOwnDestinations(job, after))) {
                warnings.add(found("links_keep_destination", DESTINATION));
            } else if (unread || files.nextCursor() != null) {
                unchecked.add(DESTINATION);
            }
        }
        if (newExpiry) {
            if (own.stream().anyMatch(link -> link.expiresAt() != null)) {
                warnings.add(found("links_keep_expiry", EXPIRY));
            } else if (unread) {
                unchecked.add(EXPIRY);
            }
        }
        if (!unchecked.isEmpty()) {
            warnings.add(new Warning(
                    "links_unchecked",
                    "The brand has too many links to check them all. Any of the campaign's links that has "
                            + String.join(" or ", unchecked) + " of its own does not follow this change."));
        }
        return warnings;
    }

    private static boolean leadsElsewhere(LinkSettings link) {
        return link.destination() != null || !link.effectiveRouting().split().isEmpty();
    }

    /** A job of an earlier release has no findings, but filled no placeholder if its rows had their own destinations. */
    private static boolean gaveOwnDestinations(Job job, Campaign campaign) {
        if (job.progress().created() == 0) {
            return false;
        }
        JobPlan.Layout layout = job.requirePlan().layout();
        return layout.findings().containsKey(Finding.OWN_DESTINATION)
                || (layout.placeholders().isEmpty() && !campaign.placeholders().isEmpty());
    }

    private static Warning found(String code, String what) {
        return new Warning(
                code, "Some of the campaign's links have " + what + " of their own, and do not follow this change.");
    }
}
