package waypost.manage.abuse;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.campaign.Campaign;
import waypost.core.http.Hosts;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.stop.Listing;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Parallel;
import waypost.core.storage.StorageException;
import waypost.manage.brand.BrandSearch;
import waypost.manage.link.LinkCount;
import waypost.management.abuse.BlockTarget;
import waypost.management.abuse.HostIndexRepository;
import waypost.management.api.TextSearch;
import waypost.management.brand.Brand;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.job.JobList;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;

/** Counts the links that a block covers. Every read is bounded, so a count may be only the least that there are. */
public final class BlockReach {
    private static final Logger LOG = LoggerFactory.getLogger(BlockReach.class);

    private static final int MAX_LINKS = 1000;
    private static final int MAX_CAMPAIGNS = 20;
    private static final int MAX_JOBS = 100;

    /** Each different campaign and domain among the links takes a read. */
    private static final int MAX_CAMPAIGNS_AND_DOMAINS = 200;

    private static final int MAX_BRANDS = 100;
    private static final int MAX_LINKS_OF_BRANDS = 5000;
    private static final int AT_ONCE = 16;

    /**
     * @param blockedOtherwise those of the links that a block on something else stops too
     * @param imports imported files that have some links to the host, which only their manifests could count
     */
    record Count(LinkCount covered, long blockedOtherwise, long imports) {
        private Count exact() {
            return new Count(new LinkCount(covered.links(), false), blockedOtherwise, imports);
        }
    }

    /** One link, or the personal links that a campaign's context stands for. */
    private record Group(LinkContext context, long links) {}

    private final HostIndexRepository hosts;
    private final BrandSearch brands;
    private final LinkRepository links;
    private final LinkViews linkViews;
    private final CampaignRepository campaigns;
    private final CampaignViews campaignViews;
    private final JobRepository jobs;

    public BlockReach(
            HostIndexRepository hosts,
            BrandSearch brands,
            LinkRepository links,
            LinkViews linkViews,
            CampaignRepository campaigns,
            CampaignViews campaignViews,
            JobRepository jobs) {
        this.hosts = hosts;
        this.brands = brands;
        this.links = links;
        this.linkViews = linkViews;
        this.campaigns = campaigns;
        this.campaignViews = campaignViews;
        this.jobs = jobs;
    }

    /**
     * Empty if the tables fail or are throttled, which must not hold up a takedown.
     *
     * @param blockId the target's own block, if it has one
     */
    Optional<Count> of(BlockTarget target, @Nullable String blockId) {
        try {
            return Optional.of(read(target, blockId));
        } catch (StorageException e) {
            LOG.warn("The links under a block could not be counted", e);
            return Optional.empty();
        }
    }

    private Count read(BlockTarget target, @Nullable String blockId) {
        return switch (target.scope()) {
            case LINK -> new Count(new LinkCount(1, false), 0, 0);
            case CAMPAIGN -> ofCampaign(campaigns.find(target.id()).orElseThrow(), blockId);
            case BRAND -> ofBrand(target.id(), blockId);
            case HOST, PAGE -> {
                Listing blocked = Listing.ofText(target.id());
                yield blocked.isHost() && !blocked.host().contains(".")
                        ? ofTopLevelName(blocked, blockId)
                        : ofIndexed(blocked, blockId);
            }
        };
    }

    /** No index lists a campaign's links that have their own destination, so they are sought among the brand's newest. */
    private Count ofCampaign(Campaign campaign, @Nullable String blockId) {
        Stream<Link> personal = links.lists().personalOf(campaign.id(), first(MAX_LINKS)).items().stream()
                .filter(link -> link.creation().jobId() == null);
        Stream<Link> others = links.lists().newestSinglesOf(campaign.brandId(), first(MAX_LINKS)).links().stream()
                .filter(link -> link.settings().destination() != null
                        && campaign.id().equals(link.settings().campaignId()));
        return count(Stream.concat(each(Stream.concat(personal, others)), Stream.of(madeByJobs(campaign))), blockId, 0);
    }

    private Count ofBrand(String brandId, @Nullable String blockId) {
        Count made = count(
                Stream.concat(
                        each(links.lists().newestSinglesOf(brandId, first(MAX_LINKS)).links().stream()),
                        campaigns.newestFirst(brandId, first(MAX_CAMPAIGNS)).items().stream()
                                .map(this::madeByJobs)),
                blockId,
                0);
        return new Count(made.covered().plus(created(JobList.imports(brandId))), made.blockedOtherwise(), 0);
    }

    private Count ofIndexed(Listing blocked, @Nullable String blockId) {
        Page<HostIndexRepository.Entry> page = hosts.entries(blocked.host(), first(MAX_LINKS));
        List<HostIndexRepository.Entry> entries = page.items();
        List<Link> found = links.findAll(
                ids(entries, HostIndex.Kind.LINK).map(LinkKey::fromId).toList());
        List<Campaign> sends = campaigns.findAll(
                ids(entries, HostIndex.Kind.CAMPAIGN).limit(MAX_CAMPAIGNS).toList());
        long imports = ids(entries, HostIndex.Kind.JOB)
                .limit(MAX_CAMPAIGNS)
                .filter(id -> jobs.require(id).spec() instanceof JobSpec.Import)
                .count();
        Count count =
                count(leadingTo(blocked, found.stream(), sends.stream()), blockId, blocked.isHost() ? imports : 0);
        // A campaign or a job stands for links that are not read one by one.
        boolean readAll = page.nextCursor() == null
                && entries.stream().allMatch(entry -> entry.source().kind() == HostIndex.Kind.LINK)
                && found.stream().map(BlockReach::campaignAndDomain).distinct().count() <= MAX_CAMPAIGNS_AND_DOMAINS;
        return readAll ? count.exact() : count;
    }

    /** The host index cannot be read by a top-level name, so this looks at the newest links of the newest brands. */
    private Count ofTopLevelName(Listing blocked, @Nullable String blockId) {
        List<Brand> some =
                brands.newestFirst(TextSearch.NONE, first(MAX_BRANDS)).items();
        PageRequest share = first(Math.min(MAX_LINKS, MAX_LINKS_OF_BRANDS / Math.max(1, some.size())));
        return count(
                leadingTo(
                        blocked,
                        Parallel.map(
                                        some,
                                        AT_ONCE,
                                        brand -> links.lists()
                                                .newestSinglesOf(brand.id(), share)
                                                .links())
                                .stream()
                                .flatMap(List::stream),
                        Parallel.map(
                                        some,
                                        AT_ONCE,
                                        brand -> campaigns
                                                .newestFirst(brand.id(), first(MAX_CAMPAIGNS))
                                                .items())
                                .stream()
                                .flatMap(List::stream)
                                .filter(campaign -> campaign.settings()
                                        .templates()
                                        .flatMap(template -> template.host().stream())
                                        .anyMatch(host -> isUnder(blocked, host)))
                                .limit(MAX_CAMPAIGNS)),
                blockId,
                0);
    }

    private Stream<Group> leadingTo(Listing blocked, Stream<Link> found, Stream<Campaign> sends) {
        List<Campaign> templates = sends.toList();
        Stream<Link> personal = templates.stream()
                .flatMap(campaign ->
                        links.lists().personalOf(campaign.id(), first(MAX_LINKS / templates.size())).items().stream())
                .filter(link -> link.creation().jobId() == null);
        Set<LinkKey> seen = new HashSet<>();
        return Stream.concat(
                        each(Stream.concat(found, personal).filter(link -> seen.add(link.key()))),
                        templates.stream().map(this::madeByJobs))
                .filter(group -> group.context()
                        .destinations()
                        .flatMap(destination -> Listing.of(destination).stream())
                        .anyMatch(page -> blocked.isHost() ? isUnder(blocked, page.host()) : blocked.coversPage(page)));
    }

    private Stream<Group> each(Stream<Link> found) {
        Function<Link, LinkContext> contexts = linkViews.contexts();
        Set<String> read = new HashSet<>();
        return found.filter(link -> !link.restrictions().deleted())
                .takeWhile(link -> {
                    read.add(campaignAndDomain(link));
                    return read.size() <= MAX_CAMPAIGNS_AND_DOMAINS;
                })
                .map(link -> new Group(contexts.apply(link), 1));
    }

    private static String campaignAndDomain(Link link) {
        return link.key().domain() + " " + link.settings().campaignId();
    }

    private Group madeByJobs(Campaign campaign) {
        return new Group(
                campaignViews.context(campaign),
                created(JobList.ofCampaign(campaign.id())).links());
    }

    private LinkCount created(JobList list) {
        return LinkCount.madeBy(jobs.newestFirst(list, first(MAX_JOBS)));
    }

    private static Count count(Stream<Group> groups, @Nullable String blockId, long imports) {
        long all = 0;
        long blockedOtherwise = 0;
        for (Group group : groups.toList()) {
            all += group.links();
            if (HoldFinder.blocksOn(group.context()).anyMatch(hold -> !hold.id().equals(blockId))) {
                blockedOtherwise += group.links();
            }
        }
        return new Count(new LinkCount(all, true), blockedOtherwise, imports);
    }

    private static boolean isUnder(Listing blocked, String host) {
        return Hosts.withParents(host).contains(blocked.host());
    }

    private static Stream<String> ids(List<HostIndexRepository.Entry> entries, HostIndex.Kind kind) {
        return entries.stream()
                .map(HostIndexRepository.Entry::source)
                .filter(source -> source.kind() == kind)
                .map(HostIndex.Source::id)
                .distinct();
    }

    private static PageRequest first(int items) {
        return new PageRequest(items, null);
    }
}
