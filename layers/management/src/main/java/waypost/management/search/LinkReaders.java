package waypost.management.search;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.http.Problem;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.JobLinks;
import waypost.management.link.Label;
import waypost.management.link.LabelIndex;
import waypost.management.link.LinkPage;
import waypost.management.link.LinkRepository;

/** Chooses the cheapest way to a filter's links. A cursor's first part says which list it is in. */
final class LinkReaders {
    static final int MAX_READ = 1000;

    static final Pattern AMONG_JOBS = Pattern.compile("~([0-9]{1,4})~(.+)?");
    static final Pattern AMONG_KEYS = Pattern.compile("k\\.([0-9]{1,7})");
    static final Pattern IN_CAMPAIGN = Pattern.compile("([po])\\.([\\w-]{1,64})\\.(.+)?");
    static final String UNDER_LABEL = "l.";

    private final LinkRepository links;
    private final LabelIndex labels;
    private final JobLinks jobLinks;
    private final CampaignRepository campaigns;

    LinkReaders(LinkRepository links, LabelIndex labels, JobLinks jobLinks, CampaignRepository campaigns) {
        this.links = links;
        this.labels = labels;
        this.jobLinks = jobLinks;
        this.campaigns = campaigns;
    }

    LinkReader of(String brandId, LinkFilter filter, @Nullable String cursor) {
        if (filter.keys().isPresent()) {
            return request -> named(filter.keys().get(), request);
        }
        // A deleted link has given up its external id and its pointers, so only a scan finds it.
        if (filter.externalId().isPresent() && !filter.wantsDeleted()) {
            return _ -> new LinkPage(
                    links.findByExternalId(brandId, filter.externalId().get()).stream()
                            .toList(),
                    _ -> "",
                    null);
        }
        // The links of a campaign's jobs are in its folder too, and have no pointers.
        Optional<Label> label = filter.tag()
                .map(Label::tag)
                .or(() -> filter.folder()
                        .filter(_ -> filter.campaignId().isEmpty())
                        .map(Label::folder))
                .filter(_ -> !filter.wantsDeleted())
                // A scan that began before the index was complete goes on as a scan.
                .filter(_ -> cursor == null
                        ? labels.isComplete(brandId)
                        : cursor.startsWith(UNDER_LABEL)
                                || IN_CAMPAIGN.matcher(cursor).matches());
        if (label.isEmpty()) {
            return request -> scan(brandId, filter.campaignId(), request);
        }
        List<String> followed = label.get().kind() == Label.Kind.FOLDER ? campaignsIn(brandId, label.get()) : List.of();
        return request -> labelled(brandId, label.get(), followed, request);
    }

    private LinkPage named(List<LinkKey> keys, PageRequest request) {
        Matcher place = AMONG_KEYS.matcher(requireNonNullElse(request.cursor(), "k.0"));
        if (!place.matches()) {
            throw Problem.invalid("cursor", "use the nextCursor that this list gave, unchanged");
        }
        int from = Math.min(Integer.parseInt(place.group(1)), keys.size());
        int to = Math.min(from + request.limit(), keys.size());
        List<LinkKey> some = keys.subList(from, to);
        List<Link> found = links.findAll(some);
        return new LinkPage(
                found, i -> "k." + (from + some.indexOf(found.get(i).key()) + 1), to < keys.size() ? "k." + to : null);
    }

    /** Their ids, in order. */
    private List<String> campaignsIn(String brandId, Label folder) {
        return campaigns
                .allOf(brandId)
                .filter(campaign ->
                        folder.name().equalsIgnoreCase(campaign.settings().folder()))
                .map(Campaign::id)
                .sorted()
                .toList();
    }

    /** The links that have the label, and then each campaign's personal links and those with their own destination. */
    private LinkPage labelled(String brandId, Label label, List<String> campaignIds, PageRequest request) {
        String cursor = requireNonNullElse(request.cursor(), UNDER_LABEL);
        Matcher place = IN_CAMPAIGN.matcher(cursor);
        if (!place.matches()) {
            String from = cursor.substring(UNDER_LABEL.length());
            return links.labelled(brandId, label, new PageRequest(request.limit(), from.isEmpty() ? null : from))
                    .within(UNDER_LABEL, startOfCampaignAfter("", campaignIds));
        }
        String campaignId = place.group(2);
        String next = startOfCampaignAfter(campaignId, campaignIds);
        if (!campaignIds.contains(campaignId)) {
            return new LinkPage(List.of(), _ -> cursor, next);
        }
        PageRequest inner = new PageRequest(request.limit(), place.group(3));
        LinkPage page = place.group(1).equals("p")
                ? links.personalPage(campaignId, inner).within("p." + campaignId + ".", "o." + campaignId + ".")
                : links.ownDestinationPage(campaignId, inner).within("o." + campaignId + ".", next);
        return page.only(link -> link.settings().folder() == null
                && link.creation().jobId() == null
                // One that has lost its own destination is in both lists.
                && (link.settings().destination() == null) == place.group(1).equals("p"));
    }

    private static @Nullable String startOfCampaignAfter(String id, List<String> campaignIds) {
        return campaignIds.stream()
                .filter(other -> other.compareTo(id) > 0)
                .findFirst()
                .map(other -> "p." + other + ".")
                .orElse(null);
    }

    /** The single links newest first, then those of the campaign's jobs, or else of the brand's imports. */
    private LinkPage scan(String brandId, Optional<String> campaignId, PageRequest request) {
        Matcher amongJobs = AMONG_JOBS.matcher(requireNonNullElse(request.cursor(), ""));
        if (!amongJobs.matches()) {
            return links.newestSinglesOf(brandId, request).within("", jobCursor(0, null));
        }
        // Manifests have cursors only between pages, so this one also says how many links to skip.
        int skip = Integer.parseInt(amongJobs.group(1));
        String from = amongJobs.group(2);
        PageRequest inner = new PageRequest(Math.min(skip + request.limit(), MAX_READ), from);
        Page<Link> page = campaignId
                .map(id -> jobLinks.ofCampaign(brandId, id, inner))
                .orElseGet(() -> jobLinks.imported(brandId, inner));
        return new LinkPage(
                page.items().stream().skip(skip).toList(),
                i -> jobCursor(skip + i + 1, from),
                page.nextCursor() == null ? null : jobCursor(0, page.nextCursor()));
    }

    static String jobCursor(int skip, @Nullable String from) {
        return "~" + skip + "~" + requireNonNullElse(from, "");
    }
}
