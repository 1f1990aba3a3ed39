package waypost.bulk;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.campaign.Campaign;
import waypost.job.Job;
import waypost.job.JobLinks;
import waypost.job.Manifests;
import waypost.job.Order;
import waypost.job.Outcome;
import waypost.job.Plan;
import waypost.json.Json;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.link.Routing;
import waypost.office.Office;
import waypost.shortlink.LinkView;
import waypost.storage.Query;
import waypost.storage.SortKeys;
import waypost.tap.Situation;

/** All of a brand's links as they stand now, in a form that imports again. Reading lists them; chunks fetch them. */
final class LinkExport implements Work {
    static final int FORMAT = 1;

    private static final List<String> COLUMNS = List.of(
            "short_url",
            "domain",
            "code",
            "destination",
            "title",
            "tags",
            "created_at",
            "earlier_clicks",
            "state",
            "expires_at",
            "campaign_id",
            "sender",
            "max_clicks",
            "has_password",
            "routing",
            "waypost_format");
    private static final Pattern NEEDS_JSON = Pattern.compile("[|,\\[]");

    private final Office office;
    private final JobLinks jobLinks;

    LinkExport(Office office) {
        this.office = office;
        this.jobLinks = new JobLinks(office.tables(), office.home().objects());
    }

    @Override
    public Plan.Layout read(Job job, Consumer<Planned> rows) {
        Order.LinkExport order = (Order.LinkExport) job.order();
        AtomicLong count = new AtomicLong();
        Consumer<String> add = linkId -> rows.accept(Planned.of(count.incrementAndGet(), List.of(linkId)));
        Query singles = Link.ofBrand(job.brandId())
                .between(
                        order.from() == null ? null : SortKeys.of(order.from()),
                        order.to() == null ? null : SortKeys.of(order.to()));
        office.tables()
                .queryAll(singles)
                .map(item -> item.read(Link.class))
                .filter(link -> order.campaignId() == null
                        || order.campaignId().equals(link.terms().campaignId()))
                .forEach(link -> add.accept(link.key().id()));
        madeByJobs(job.brandId(), order)
                .filter(entry -> isWithin(order, entry.createdAt()))
                .forEach(entry -> add.accept(entry.linkId()));
        return Plan.Layout.of(COLUMNS, null);
    }

    @Override
    public Done run(Chunk chunk) {
        Function<Link, Situation> situations = office.links().situations();
        List<LinkKey> keys = chunk.rows().stream()
                .map(row -> LinkKey.fromId(row.cells().getFirst()))
                .toList();
        List<Outcome> outcomes = jobLinks.read(keys).stream()
                .filter(link -> !link.standing().deleted())
                .map(link -> new Outcome(0, cells(link, office.links().view(situations.apply(link))), null, null))
                .toList();
        return new Done(outcomes, 0);
    }

    /** A campaign job's links all date from the job, so a range of dates spares the manifests of the others. */
    private Stream<Manifests.Entry> madeByJobs(String brandId, Order.LinkExport order) {
        Stream<Query> lists = order.campaignId() != null
                ? Stream.of(Job.ofCampaign(order.campaignId()))
                : Stream.concat(
                        Stream.of(Job.imports(brandId)),
                        office.tables()
                                .queryAll(Campaign.ofBrand(brandId))
                                .map(item ->
                                        Job.ofCampaign(item.read(Campaign.class).id())));
        return lists.flatMap(office.tables()::queryAll)
                .map(item -> item.read(Job.class))
                .filter(job -> job.order() instanceof Order.Import || isWithin(order, job.createdAt()))
                .flatMap(job -> jobLinks.ofJob(job.id()));
    }

    private static boolean isWithin(Order.LinkExport order, Instant time) {
        return (order.from() == null || !time.isBefore(order.from()))
                && (order.to() == null || time.isBefore(order.to()));
    }

    private static List<String> cells(Link link, LinkView view) {
        boolean plainTags =
                view.tags().stream().noneMatch(tag -> NEEDS_JSON.matcher(tag).find());
        Routing routing = link.terms().routing();
        return Stream.<@Nullable Object>of(
                        view.shortUrl(),
                        view.domain(),
                        view.code(),
                        view.destination(),
                        view.title(),
                        plainTags ? String.join("|", view.tags()) : Json.write(view.tags()),
                        view.createdAt(),
                        link.birth().earlierClicks(),
                        view.state().name().toLowerCase(Locale.ROOT),
                        view.expiresAt(),
                        view.campaignId(),
                        view.sender(),
                        view.maxClicks(),
                        view.hasPassword(),
                        routing == null ? null : Json.write(routing),
                        FORMAT)
                .map(cell -> Objects.toString(cell, ""))
                .toList();
    }
}
