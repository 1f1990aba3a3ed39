package waypost.housekeeping.screening;

import java.time.Instant;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import waypost.block.Block;
import waypost.block.Blocks;
import waypost.block.Evidence;
import waypost.block.Target;
import waypost.campaign.Template;
import waypost.http.Problem;
import waypost.job.JobLinks;
import waypost.job.Manifests;
import waypost.link.Destination;
import waypost.link.HostIndex;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.office.Office;
import waypost.screening.Blocklist;
import waypost.screening.Screening;
import waypost.storage.Item;
import waypost.token.Tokens;

/** Finds what a list covers, through the host index and job manifests, and blocks it as narrowly as the entry allows. */
final class Sweeper {
    private final Office office;
    private final JobLinks jobLinks;

    Sweeper(Office office) {
        this.office = office;
        this.jobLinks = new JobLinks(office.tables(), office.home().objects());
    }

    void sweep(Sweep sweep) {
        Blocklist list = new Blocklist(sweep.source(), sweep.threats());
        Set<HostIndex.Target> shared = new HashSet<>();
        for (String host : list.hosts()) {
            Iterator<Item> entries =
                    office.tables().queryAll(HostIndex.under(host)).iterator();
            // A host that nothing leads to takes no place on the stop list.
            if (entries.hasNext() && !blockWholeHost(list, host)) {
                entries.forEachRemaining(entry -> check(list, entry, shared));
            }
        }
    }

    void rescreen(HostIndex.Target target) {
        office.screening().lists().forEach(list -> check(list, target));
    }

    private boolean blockWholeHost(Blocklist list, String host) {
        return list.onHost(host, now())
                .filter(evidence -> block(new Target(Target.Scope.HOST, evidence.entry()), evidence))
                .isPresent();
    }

    /** {@code shared} holds the campaigns and jobs already read, since one may be entered under many hosts. */
    private void check(Blocklist list, Item entry, Set<HostIndex.Target> shared) {
        HostIndex.Target target = HostIndex.targetOf(entry);
        if (target.kind() == HostIndex.Kind.LINK) {
            LinkKey key = LinkKey.fromId(target.id());
            // The index holds a copy of a link's own item, which spares reading the many that do not match.
            if (!entry.key().equals(key.storageKey())
                    || anyListed(list, entry.read(Link.class).terms().destinations())
                            .isPresent()) {
                checkLink(list, key);
            }
        } else if (shared.add(target)) {
            check(list, target);
        }
    }

    private void check(Blocklist list, HostIndex.Target target) {
        switch (target.kind()) {
            case LINK -> checkLink(list, LinkKey.fromId(target.id()));
            case CAMPAIGN -> checkCampaign(list, target.id());
            case JOB -> checkJob(list, target.id());
        }
    }

    private void checkCampaign(Blocklist list, String id) {
        Template template = office.campaigns().find(id).orElseThrow().plan().destination();
        // With its placeholders left in, a template matches only if it would match whatever their values.
        Optional<Evidence> whole = list.on(new Destination(template.url()), now());
        if (whole.isPresent()) {
            block(new Target(Target.Scope.CAMPAIGN, id), whole.get());
        } else if (list.mayCover(template)) {
            Stream.concat(
                            jobLinks.entriesOf(id)
                                    .filter(row -> row.destination() == null
                                            && list.on(template.fill(row.values()), now())
                                                    .isPresent())
                                    .map(Manifests.Entry::key),
                            office.tables()
                                    .queryAll(Link.personalOf(id))
                                    .map(item -> item.read(Link.class).key()))
                    .forEach(key -> checkLink(list, key));
        }
    }

    /** A manifest has each row's main destination. An imported link's rules have pointers of their own. */
    private void checkJob(Blocklist list, String id) {
        jobLinks.ofJob(id)
                .filter(row ->
                        anyListed(list, Stream.ofNullable(row.destination())).isPresent())
                .forEach(row -> checkLink(list, row.key()));
    }

    private void checkLink(Blocklist list, LinkKey key) {
        office.links()
                .find(key)
                .filter(link -> !link.standing().deleted() && link.standing().block() == null)
                .ifPresent(
                        link -> anyListed(list, office.links().situation(link).destinations())
                                .ifPresent(evidence -> block(Target.of(link), evidence)));
    }

    private Optional<Evidence> anyListed(Blocklist list, Stream<Destination> destinations) {
        return destinations
                .flatMap(destination -> list.on(destination, now()).stream())
                .findFirst();
    }

    /** False if the stop list has no room. */
    private boolean block(Target target, Evidence evidence) {
        try {
            office.blocks()
                    .place(new Block(Tokens.id("blk"), target, evidence.reason(), evidence, Screening.KEY_ID, now()));
            return true;
        } catch (Problem refused) {
            return switch (refused.code()) {
                case Blocks.ALREADY_BLOCKED -> true;
                case Blocks.STOP_LIST_FULL -> false;
                default -> throw refused;
            };
        }
    }

    private Instant now() {
        return office.clock().instant();
    }
}
