package waypost.manage.campaign;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.link.Link;
import waypost.core.link.LinkSettings;
import waypost.core.routing.RoutingPart;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.management.access.Grant;
import waypost.management.api.Warning;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.Job;
import waypost.management.job.JobList;
import waypost.management.job.JobRepository;
import waypost.management.link.LinkRepository;

/**
 * Warns of the links and reminders that will not follow an edit of a campaign. No index lists the links, so this reads a page of
 * the campaign's jobs, the brand's single links since the campaign began, and its changed links. Where that does not
 * settle it, a warning with a code of its own says so.
 */
public final class CampaignExceptions {
    private static final PageRequest LINKS = new PageRequest(500, null);
    private static final PageRequest JOBS = new PageRequest(100, null);

    /**
     * A change that some links may not follow.
     *
     * @param what such a link has of its own
     * @param byFile whether a file's own destinations set its links apart
     */
    private record Change(String code, String what, Predicate<LinkSettings> setsApart, boolean byFile) {}

    private final CampaignRepository campaigns;
    private final LinkRepository links;
    private final JobRepository jobs;

    public CampaignExceptions(CampaignRepository campaigns, LinkRepository links, JobRepository jobs) {
        this.campaigns = campaigns;
        this.links = links;
        this.jobs = jobs;
    }

    List<Warning> ofEdit(Grant grant, Campaign before, Campaign after) {
        List<Change> changes = changes(before.settings(), after.settings());
        return changes.isEmpty()
                ? List.of()
                : Stream.concat(
                                ofLinks(grant, after, changes).stream(),
                                ofOtherSends(after, grant::covers, "which this change does not reach").stream())
                        .toList();
    }

    List<Warning> ofStop(Grant grant, Campaign campaign) {
        return ofOtherSends(
                campaign, send -> grant.covers(send) && !send.restrictions().deactivated(), "which this does not stop");
    }

    private static List<Change> changes(CampaignSettings before, CampaignSettings after) {
        List<Change> changes = new ArrayList<>();
        if (!before.destination().equals(after.destination())) {
            changes.add(new Change(
                    "links_keep_destination",
                    "a destination or a split",
                    link -> !link.follows(RoutingPart.SPLIT),
                    true));
        }
        for (RoutingPart part : RoutingPart.values()) {
            if (part.differs(before.effectiveRouting(), after.effectiveRouting())) {
                String what = switch (part) {
                    case RULES -> "a destination or rules";
                    case SPLIT -> "a destination or a split";
                    case UTM -> "UTM fields";
                    case FALLBACK -> "a fallback";
                    case REDIRECT_STATUS -> "a redirect status";
                    case FORWARD_QUERY -> "query forwarding";
                };
                changes.add(new Change(
                        "links_keep_routing",
                        what,
                        link -> !link.follows(part),
                        part == RoutingPart.RULES || part == RoutingPart.SPLIT));
            }
        }
        if (!Objects.equals(before.expiresAt(), after.expiresAt())) {
            changes.add(new Change("links_keep_expiry", "an expiry", link -> link.expiresAt() != null, false));
        }
        // A new destination and a new split pass over the same links.
        Set<String> seen = new HashSet<>();
        return changes.stream().filter(change -> seen.add(change.what())).toList();
    }

    private List<Warning> ofLinks(Grant grant, Campaign campaign, List<Change> changes) {
        List<Page<Link>> pages = List.of(
                links.lists().singlesOf(campaign.brandId(), campaign.createdAt(), null, LINKS),
                links.lists().changedOf(campaign.brandId(), LINKS));
        boolean unread = pages.stream().anyMatch(page -> page.nextCursor() != null);
        List<LinkSettings> own = pages.stream()
                .flatMap(page -> page.items().stream())
                .filter(link -> campaign.id().equals(link.settings().campaignId())
                        && !link.restrictions().deleted())
                .map(Link::settings)
                .filter(link -> link.folder() == null || grant.coversFolder(link.folder()))
                .toList();
        // A reminder's links have the destinations that the first send's files gave.
        Page<Job> files = changes.stream().anyMatch(Change::byFile)
                ? jobs.newestFirst(JobList.ofCampaign(campaign.firstId()), JOBS)
                : new Page<>(List.of(), null);
        boolean ownInFiles = files.items().stream().anyMatch(job -> gaveOwnDestinations(job, campaign));
        List<Warning> warnings = new ArrayList<>();
        List<String> unchecked = new ArrayList<>();
        for (Change change : changes) {
            if (own.stream().anyMatch(change.setsApart()) || (change.byFile() && ownInFiles)) {
                warnings.add(new Warning(
                        change.code(),
                        "Some of the campaign's links have " + change.what()
                                + " of their own, and do not follow this change."));
            } else if (unread || (change.byFile() && files.nextCursor() != null)) {
                unchecked.add(change.what());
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

    private List<Warning> ofOtherSends(Campaign campaign, Predicate<Campaign> matters, String outcome) {
        List<String> others = campaigns.sendsOf(campaign).stream()
                .filter(send -> !send.id().equals(campaign.id()) && matters.test(send))
                .map(send -> "“" + send.settings().name() + "”")
                .toList();
        if (others.isEmpty()) {
            return List.of();
        }
        String subject = campaign.follows() == null
                ? "Reminders are separate campaigns, "
                : "The other sends are separate campaigns, ";
        return List.of(new Warning("reminders_separate", subject + outcome + ": " + String.join(", ", others) + "."));
    }

    private static boolean gaveOwnDestinations(Job job, Campaign campaign) {
        return job.plan() != null
                && job.spec().makesLinks()
                && (job.progress().created() > 0 || job.status().isUnderWay())
                && job.requirePlan().layout().hasOwnDestinations(campaign);
    }
}
