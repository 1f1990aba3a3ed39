package waypost.manage.share;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.clicks.count.Subject;
import waypost.clicks.warehouse.Filters;
import waypost.clicks.warehouse.Grouping;
import waypost.clicks.warehouse.Grouping.Kind;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.manage.report.Asker;
import waypost.manage.report.QuickRates;
import waypost.manage.report.Report;
import waypost.manage.report.ReportQuery;
import waypost.manage.report.ReportService;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignView;
import waypost.management.campaign.CampaignViews;
import waypost.management.link.LinkRepository;

/** Counts a share's subject, and picks from the report what anyone may see. */
public final class SharedReportService {
    /** All of these come from count rows. */
    private static final List<Grouping> BREAKDOWNS = Stream.of(
                    Kind.COUNTRY, Kind.CITY, Kind.DEVICE, Kind.OS, Kind.BROWSER, Kind.REFERRER, Kind.HOUR_OF_WEEK)
            .map(Grouping::of)
            .toList();

    /** What to count for a share, and what to say of it. */
    private record Topic(
            String title,
            Subject subject,
            Filters filters,
            boolean countOnly,
            @Nullable CampaignView rated) {}

    private final ReportService reports;
    private final QuickRates rates;
    private final BrandRepository brands;
    private final LinkRepository links;
    private final CampaignRepository campaigns;
    private final CampaignViews campaignViews;
    private final Clock clock;

    public SharedReportService(
            ReportService reports,
            QuickRates rates,
            BrandRepository brands,
            LinkRepository links,
            CampaignRepository campaigns,
            CampaignViews campaignViews,
            Clock clock) {
        this.reports = reports;
        this.rates = rates;
        this.brands = brands;
        this.links = links;
        this.campaigns = campaigns;
        this.campaignViews = campaignViews;
        this.clock = clock;
    }

    /** None while the warehouse works. */
    Optional<SharedReport> of(Share share, SharedRange range) {
        Brand brand = brands.require(share.brandId());
        Topic topic = topicOf(share, brand);
        Instant now = clock.instant();
        ReportQuery query = new ReportQuery(
                range.start(now, brand.timeZone()).orElse(null),
                now.plusMillis(1),
                range.interval,
                brand.timeZone(),
                topic.filters(),
                null,
                topic.countOnly() ? List.of() : BREAKDOWNS,
                0,
                false);
        return reports.of(topic.subject(), query, Asker.SHARED).map(report -> cut(report, share, brand, range, topic));
    }

    private Topic topicOf(Share share, Brand brand) {
        String id = share.subject().id();
        return switch (share.subject().kind()) {
            case LINK -> {
                Link link = links.find(LinkKey.fromId(id)).orElseThrow();
                boolean countOnly = SubjectCheck.mayBeOnePersons(link);
                String title = countOnly
                        ? "One link of a campaign"
                        : requireNonNullElse(link.settings().title(), share.name());
                yield new Topic(title, Subject.of(link), Filters.NONE, countOnly, null);
            }
            case CAMPAIGN -> {
                Campaign campaign = campaigns.find(brand, id).orElseThrow();
                CampaignView rated =
                        rates.withRates(List.of(campaignViews.of(campaign))).getFirst();
                yield new Topic(
                        campaign.settings().name(), Subject.campaign(brand.id(), id), Filters.NONE, false, rated);
            }
            case TAG ->
                new Topic(
                        "Tag: " + id,
                        Subject.brand(brand.id()),
                        Filters.of(Grouping.of(Kind.TAG), id).within(share.folders()),
                        false,
                        null);
            case FOLDER ->
                new Topic(
                        "Folder: " + id,
                        Subject.brand(brand.id()),
                        Filters.of(Grouping.of(Kind.FOLDER), id),
                        false,
                        null);
        };
    }

    private static SharedReport cut(Report report, Share share, Brand brand, SharedRange range, Topic topic) {
        boolean full = !topic.countOnly();
        CampaignView rated = topic.rated();
        return new SharedReport(
                topic.title(),
                brand.name(),
                share.subject().kind(),
                range,
                topic.countOnly(),
                report.clicks(),
                full ? report.uniques() : null,
                full ? report.bots() : null,
                report.isFinal(),
                rated == null ? null : rated.recipients(),
                rated == null ? null : rated.clickRate(),
                // All time starts with the first click, which would say when one person tapped.
                full ? report.from() : null,
                report.to(),
                report.interval(),
                report.tz(),
                full ? seriesOf(report) : List.of(),
                breakdownsOf(report),
                report.asOf());
    }

    private static List<SharedReport.Point> seriesOf(Report report) {
        return report.series().stream()
                .map(point -> new SharedReport.Point(point.start(), point.clicks(), point.isFinal()))
                .toList();
    }

    private static Map<String, List<SharedReport.Group>> breakdownsOf(Report report) {
        Map<String, List<SharedReport.Group>> breakdowns = new LinkedHashMap<>();
        report.breakdowns()
                .forEach((name, groups) -> breakdowns.put(
                        name,
                        groups.stream()
                                .map(group -> new SharedReport.Group(group.key(), group.clicks(), group.rest()))
                                .toList()));
        return breakdowns;
    }
}
