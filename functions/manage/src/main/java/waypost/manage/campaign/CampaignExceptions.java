package waypost.manage.campaign;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
 * settle it, the warning says so.
 */
public final class CampaignExceptions {
    private static final PageRequest LINKS = new PageRequest(500, null);
    private static final PageRequest JOBS = new PageRequest(100, null);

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
        if (repointed) {
            Page<Job> files = jobs.newestFirst(JobList.ofCampaign(after.id()), JOBS);
            boolean found = own.stream().anyMatch(CampaignExceptions::leadsElsewhere)
                    || files.items().stream().anyMatch(job -> gaveOwnDestinations(job, after));
            warning("links_keep_destination", found, unread || files.nextCursor() != null, "a destination or a split")
                    .ifPresent(warnings::add);
        }
        if (newExpiry) {
            warning("links_keep_expiry", own.stream().anyMatch(link -> link.expiresAt() != null), unread, "an expiry")
                    .ifPresent(warnings::add);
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

    private static Optional<Warning> warning(String code, boolean found, boolean unread, String what) {
        String detail = found
                ? "Some of the campaign's links have " + what + " of their own, and do not follow this change."
                : "Any of the campaign's links that has " + what
                        + " of its own does not follow this change. The brand has too many links to check them all.";
        return found || unread ? Optional.of(new Warning(code, detail)) : Optional.empty();
    }
}
