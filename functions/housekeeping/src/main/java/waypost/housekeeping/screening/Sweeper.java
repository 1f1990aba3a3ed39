package waypost.housekeeping.screening;

import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import waypost.core.campaign.Template;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.storage.Tokens;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockService;
import waypost.management.abuse.BlockTarget;
import waypost.management.abuse.HostIndexRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.JobLinks;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkRow;
import waypost.management.link.LinkViews;
import waypost.management.url.Blocklist;
import waypost.management.url.Evidence;
import waypost.management.url.Screening;

/** Finds what a list covers, through the host index and job manifests, and blocks it as narrowly as the entry allows. */
public final class Sweeper {
    private final Screening screening;
    private final BlockService blockService;
    private final HostIndexRepository hosts;
    private final LinkRepository links;
    private final LinkViews linkViews;
    private final CampaignRepository campaigns;
    private final JobLinks jobLinks;
    private final Clock clock;

    public Sweeper(
            Screening screening,
            BlockService blockService,
            HostIndexRepository hosts,
            LinkRepository links,
            LinkViews linkViews,
            CampaignRepository campaigns,
            JobLinks jobLinks,
            Clock clock) {
        this.screening = screening;
        this.blockService = blockService;
        this.hosts = hosts;
        this.links = links;
        this.linkViews = linkViews;
        this.campaigns = campaigns;
        this.jobLinks = jobLinks;
        this.clock = clock;
    }

    public void sweep(ListingSweep sweep) {
        Blocklist list = new Blocklist(sweep.source(), sweep.threats());
        Set<HostIndex.Source> shared = new HashSet<>();
        for (String host : list.hosts()) {
            Iterator<HostIndexRepository.Entry> entries = hosts.entries(host).iterator();
            // A host that nothing leads to takes no place on the stop list.
            if (entries.hasNext() && !blockWholeHost(list, host)) {
                entries.forEachRemaining(entry -> check(list, entry, shared));
            }
        }
    }

    public void rescreen(HostIndex.Source source) {
        screening.lists().forEach(list -> check(list, source));
    }

    private boolean blockWholeHost(Blocklist list, String host) {
        return list.onHost(host, now())
                .filter(evidence -> block(new BlockTarget(BlockTarget.Scope.HOST, evidence.entry()), evidence))
                .isPresent();
    }

    /** {@code shared} holds the campaigns and jobs already read, since one may be entered under many hosts. */
    private void check(Blocklist list, HostIndexRepository.Entry entry, Set<HostIndex.Source> shared) {
        HostIndex.Source source = entry.source();
        if (source.kind() == HostIndex.Kind.LINK) {
            LinkKey key = LinkKey.fromId(source.id());
            // The index holds a copy of a link's own item, which spares reading the many that do not match.
            if (entry.link() == null
                    || anyListed(list, entry.link().settings().destinations()).isPresent()) {
                checkLink(list, key);
            }
        } else if (shared.add(source)) {
            check(list, source);
        }
    }

    private void check(Blocklist list, HostIndex.Source source) {
        switch (source.kind()) {
            case LINK -> checkLink(list, LinkKey.fromId(source.id()));
            case CAMPAIGN -> checkCampaign(list, source.id());
            case JOB -> checkJob(list, source.id());
        }
    }

    private void checkCampaign(Blocklist list, String id) {
        Template template = campaigns.find(id).orElseThrow().settings().destination();
        // With its placeholders left in, a template matches only if it would match whatever their values.
        Optional<Evidence> whole = list.on(new Destination(template.url()), now());
        if (whole.isPresent()) {
            block(new BlockTarget(BlockTarget.Scope.CAMPAIGN, id), whole.get());
        } else if (list.mayCover(template)) {
            Stream.concat(
                            jobLinks.rowsOfCampaign(id)
                                    .filter(row -> row.destination() == null
                                            && list.on(template.fill(row.values()), now())
                                                    .isPresent())
                                    .map(LinkRow::key),
                            links.personalOf(id).map(Link::key))
                    .forEach(key -> checkLink(list, key));
        }
    }

    /** A manifest has each row's main destination. An imported link's rules have pointers of their own. */
    private void checkJob(Blocklist list, String id) {
        jobLinks.rowsOfJob(id)
                .filter(row ->
                        anyListed(list, Stream.ofNullable(row.destination())).isPresent())
                .forEach(row -> checkLink(list, row.key()));
    }

    private void checkLink(Blocklist list, LinkKey key) {
        links.find(key)
                .filter(link ->
                        !link.restrictions().deleted() && link.restrictions().block() == null)
                .ifPresent(link -> anyListed(list, linkViews.context(link).destinations())
                        .ifPresent(evidence -> block(BlockTarget.of(link), evidence)));
    }

    private Optional<Evidence> anyListed(Blocklist list, Stream<Destination> destinations) {
        return destinations
                .flatMap(destination -> list.on(destination, now()).stream())
                .findFirst();
    }

    /** False if the stop list has no room. */
    private boolean block(BlockTarget target, Evidence evidence) {
        try {
            blockService.place(
                    new Block(Tokens.id("blk"), target, evidence.reason(), evidence, Screening.KEY_ID, now()));
            return true;
        } catch (Problem refused) {
            return switch (refused.code()) {
                case BlockService.ALREADY_BLOCKED -> true;
                case BlockService.STOP_LIST_FULL -> false;
                default -> throw refused;
            };
        }
    }

    private Instant now() {
        return clock.instant();
    }
}
