package waypost.management.search;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
    static final String IN_FOLDERS = "f.";
    static final String AMONG_CHANGED = "c.";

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
        if (filter.grantedFolders().filter(List::isEmpty).isPresent()) {
            return _ -> LinkPage.endingAt(null);
        }
        if (filter.grantedFolders().isPresent() && !filter.wantsDeleted()) {
            return withinFolders(brandId, filter, cursor);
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
            return request -> scan(brandId, filter, request);
        }
        List<String> followed = label.get().kind() == Label.Kind.FOLDER
                ? campaignsIn(brandId, List.of(label.get().name()))
                : List.of();
        return request -> labelled(brandId, label.get(), followed, request);
    }

    /** For a grant that is limited to folders, which may hold a few of a brand's millions of links. */
    private LinkReader withinFolders(String brandId, LinkFilter filter, @Nullable String cursor) {
        if (cursor == null ? !labels.isComplete(brandId) : isOfScan(cursor)) {
            return request -> scan(brandId, filter, request);
        }
        Optional<Label> rareTag = filter.tag()
                .map(Label::tag)
                .filter(tag ->
                        cursor == null ? labels.hasAtMost(brandId, tag, MAX_READ) : cursor.startsWith(UNDER_LABEL));
        if (rareTag.isPresent()) {
            return request -> labelled(brandId, rareTag.get(), List.of(), request);
        }
        List<String> folders = filter.grantedFolders().orElseThrow();
        Optional<Campaign> campaign =
                filter.campaignId().flatMap(id -> campaigns.find(filter.actor().orElseThrow(), id));
        if (campaign.isPresent()) {
            return request -> ofCampaign(campaign.get(), filter, request);
        }
        // Of any other campaign, the grant covers only links with a folder of their own.
        List<String> followed = filter.campaignId().isPresent() ? List.of() : campaignsIn(brandId, folders);
        boolean withChanged = filter.tag().isPresent() && filter.allowsRecipients() && !followed.isEmpty();
        return request -> inFolders(brandId, folders, followed, withChanged ? AMONG_CHANGED : null, request);
    }

    /** A scan and a campaign's list end in the same way, among the campaign's jobs. */
    private static boolean isOfScan(String cursor) {
        return Stream.of(UNDER_LABEL, IN_FOLDERS, AMONG_CHANGED).noneMatch(cursor::startsWith)
                && !IN_CAMPAIGN.matcher(cursor).matches();
    }

    /**
     * The links that have one of the folders, and then those that have it through a campaign.
     *
     * @param last {@link #AMONG_CHANGED} to end with the links of campaigns' jobs that have been edited, as one with a tag has
     */
    private LinkPage inFolders(
            String brandId,
            List<String> folders,
            List<String> campaignIds,
            @Nullable String last,
            PageRequest request) {
        String cursor = requireNonNullElse(request.cursor(), IN_FOLDERS);
        if (cursor.startsWith(AMONG_CHANGED)) {
            return links.lists()
                    .changedPage(brandId, after(AMONG_CHANGED, request))
                    .within(AMONG_CHANGED, null)
                    .only(link -> link.settings().folder() == null);
        }
        Matcher place = IN_CAMPAIGN.matcher(cursor);
        LinkPage page = place.matches()
                ? following(place, campaignIds, request.limit())
                : links.lists()
                        .inFolders(brandId, folders.stream().map(Label::folder).toList(), after(IN_FOLDERS, request))
                        .within(IN_FOLDERS, startOfCampaignAfter("", campaignIds));
        return page.within("", last);
    }

    /** A campaign's single links, whatever their folders, and then those of its jobs. */
    private LinkPage ofCampaign(Campaign campaign, LinkFilter filter, PageRequest request) {
        Matcher place = IN_CAMPAIGN.matcher(requireNonNullElse(request.cursor(), "p." + campaign.id() + "."));
        return place.matches()
                ? singlesIn(place, startOfJobs(filter), request.limit())
                : scan(campaign.brandId(), filter, request);
    }

    /** The request, for the part of a list whose cursors have this prefix. */
    private static PageRequest after(String prefix, PageRequest request) {
        String cursor = requireNonNullElse(request.cursor(), prefix);
        if (!cursor.startsWith(prefix)) {
            throw Problem.invalid("cursor", "use the nextCursor that this list gave, unchanged");
        }
        return new PageRequest(request.limit(), cursor.equals(prefix) ? null : cursor.substring(prefix.length()));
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
    private List<String> campaignsIn(String brandId, List<String> folders) {
        return campaigns
                .allOf(brandId)
                .filter(campaign -> folders.stream()
                        .anyMatch(name ->
                                name.equalsIgnoreCase(campaign.settings().folder())))
                .map(Campaign::id)
                .sorted()
                .toList();
    }

    /** The links that have the label, and then each campaign's personal links and those with their own destination. */
    private LinkPage labelled(String brandId, Label label, List<String> campaignIds, PageRequest request) {
        Matcher place = IN_CAMPAIGN.matcher(requireNonNullElse(request.cursor(), UNDER_LABEL));
        return place.matches()
                ? following(place, campaignIds, request.limit())
                : links.lists()
                        .labelled(brandId, label, after(UNDER_LABEL, request))
                        .within(UNDER_LABEL, startOfCampaignAfter("", campaignIds));
    }

    /** The single links that take their folder from these campaigns. */
    private LinkPage following(Matcher place, List<String> campaignIds, int limit) {
        String next = startOfCampaignAfter(place.group(2), campaignIds);
        return campaignIds.contains(place.group(2))
                ? singlesIn(place, next, limit).only(link -> link.settings().folder() == null)
                : LinkPage.endingAt(next);
    }

    /** @param place a cursor that has matched {@link #IN_CAMPAIGN} */
    private LinkPage singlesIn(Matcher place, @Nullable String next, int limit) {
        String campaignId = place.group(2);
        PageRequest inner = new PageRequest(limit, place.group(3));
        LinkPage page = place.group(1).equals("p")
                ? links.lists().personalPage(campaignId, inner).within("p." + campaignId + ".", "o." + campaignId + ".")
                : links.lists().ownDestinationPage(campaignId, inner).within("o." + campaignId + ".", next);
        return page.only(link -> link.creation().jobId() == null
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
    private LinkPage scan(String brandId, LinkFilter filter, PageRequest request) {
        Matcher amongJobs = AMONG_JOBS.matcher(requireNonNullElse(request.cursor(), ""));
        if (!amongJobs.matches()) {
            return links.lists().newestSinglesOf(brandId, request).within("", startOfJobs(filter));
        }
        // Manifests have cursors only between pages, so this one also says how many links to skip.
        int skip = Integer.parseInt(amongJobs.group(1));
        String from = amongJobs.group(2);
        PageRequest inner = new PageRequest(Math.min(skip + request.limit(), MAX_READ), from);
        Page<Link> page = filter.campaignId()
                .map(id -> jobLinks.ofCampaign(brandId, id, inner))
                .orElseGet(() -> jobLinks.imported(brandId, inner));
        return new LinkPage(
                page.items().stream().skip(skip).toList(),
                i -> jobCursor(skip + i + 1, from),
                page.nextCursor() == null ? null : jobCursor(0, page.nextCursor()));
    }

    private static @Nullable String startOfJobs(LinkFilter filter) {
        return filter.campaignId().isEmpty() || filter.allowsRecipients() ? jobCursor(0, null) : null;
    }

    static String jobCursor(int skip, @Nullable String from) {
        return "~" + skip + "~" + requireNonNullElse(from, "");
    }
}
