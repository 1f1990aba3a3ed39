package waypost.manage.report;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.clicks.count.Dimension;
import waypost.clicks.count.Subject;
import waypost.core.http.Reply;
import waypost.manage.link.LinkFinder;
import waypost.management.access.Access;
import waypost.management.api.ApiJson;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.text.CsvOutput;

/** Click statistics of a link, a campaign and a brand, and their top links. */
public final class StatsRoutes {
    private static final int DEFAULT_TOP_LINKS = 10;
    private static final int MAX_TOP_LINKS = 100;
    private static final int RETRY_AFTER_SECONDS = 2;

    private final ReportService reports;
    private final TopLinkService topLinks;
    private final LinkFinder links;
    private final RateService rates;
    private final Clock clock;

    public StatsRoutes(
            ReportService reports, TopLinkService topLinks, LinkFinder links, RateService rates, Clock clock) {
        this.reports = reports;
        this.topLinks = topLinks;
        this.links = links;
        this.rates = rates;
        this.clock = clock;
    }

    public void addTo(Router router) {
        router.add(
                report("/v1/links/{code}/stats", "getLinkStats", "Report on a link")
                        .onDomain(),
                this::ofLink);
        router.add(
                StatsParameters.declareCampaignReport(Operation.get(
                                "/v1/campaigns/{id}/stats", "getCampaignStats", "Report on a campaign", Access.VIEWER))
                        .gives(200, Report.class)
                        .orAsksToWait(StillCounting.class),
                this::ofCampaign);
        router.add(
                report("/v1/stats", "getBrandStats", "Report on the brand"),
                call -> reply(call, report(call, brand(call))));
        router.add(
                topLinks(
                        "/v1/campaigns/{id}/stats/links",
                        "getCampaignTopLinks",
                        "List a campaign's most clicked links"),
                call -> top(call, campaign(call)));
        router.add(
                topLinks("/v1/stats/links", "getBrandTopLinks", "List the brand's most clicked links"),
                call -> top(call, brand(call)));
    }

    private static Operation report(String path, String id, String summary) {
        return StatsParameters.declareReport(Operation.get(path, id, summary, Access.VIEWER))
                .gives(200, Report.class);
    }

    private static Operation topLinks(String path, String id, String summary) {
        return StatsParameters.declareRange(Operation.get(path, id, summary, Access.VIEWER))
                .query("limit", Integer.class, "How many links: 1 to 100, or 10 if absent")
                .gives(200, TopLinks.class);
    }

    private Reply ofLink(Call call) {
        return reply(
                call,
                reports.ofLink(
                        links.require(call.brand(), call.linkAddress()),
                        query(call).reportQuery()));
    }

    private Reply ofCampaign(Call call) {
        StatsParameters query = query(call);
        RateRequest request = query.rateRequest();
        Report report = rates.report(call.brand(), call.path("id"), request).orElse(null);
        if (report == null) {
            return Reply.of(
                            202,
                            "application/json",
                            ApiJson.write(new StillCounting("The figures are still being counted. Ask again.")))
                    .withHeader("retry-after", Integer.toString(RETRY_AFTER_SECONDS));
        }
        if (query.wantsCsv() && (request.segment() != null || request.byVariant())) {
            return csv(
                    List.of(
                            requireNonNullElse(request.segment(), Dimension.VARIANT.label()),
                            "clicks",
                            "recipients",
                            "tapped",
                            "click_rate"),
                    report.groups().stream().map(StatsRoutes::withRate));
        }
        return reply(call, report, request.query().groupBy());
    }

    private static List<?> withRate(Report.Group group) {
        Double rate = group.clickRate();
        return List.of(
                group.key(),
                group.clicks(),
                Objects.toString(group.recipients(), ""),
                Objects.toString(group.tapped(), ""),
                rate == null
                        ? ""
                        : BigDecimal.valueOf(rate).stripTrailingZeros().toPlainString());
    }

    private Subject campaign(Call call) {
        return rates.subject(call.brand(), call.path("id"));
    }

    private static Subject brand(Call call) {
        return Subject.brand(call.brand().id());
    }

    private Report report(Call call, Subject subject) {
        return reports.of(subject, query(call).reportQuery());
    }

    private Reply reply(Call call, Report report) {
        return reply(call, report, query(call).reportQuery().groupBy());
    }

    private Reply reply(Call call, Report report, @Nullable Dimension groupBy) {
        if (!query(call).wantsCsv()) {
            return call.reply(report);
        }
        return groupBy == null
                ? csv(
                        List.of("start", "clicks"),
                        report.series().stream().map(point -> List.of(point.start(), point.clicks())))
                : csv(
                        List.of(groupBy.label(), "clicks"),
                        report.groups().stream().map(group -> List.of(group.key(), group.clicks())));
    }

    private Reply top(Call call, Subject subject) {
        StatsParameters query = query(call);

        int limit = call.queryNumber("limit", 1, MAX_TOP_LINKS).orElse(DEFAULT_TOP_LINKS);
        List<TopLink> top = topLinks.of(subject, query.span(), limit);
        return query.wantsCsv()
                ? csv(
                        List.of("short_url", "title", "clicks"),
                        top.stream()
                                .map(link ->
                                        List.of(link.shortUrl(), requireNonNullElse(link.title(), ""), link.clicks())))
                : call.reply(new TopLinks(top));
    }

    private StatsParameters query(Call call) {
        return new StatsParameters(call, clock.instant());
    }

    private static Reply csv(List<String> header, Stream<List<?>> rows) {
        return Reply.of(
                200,
                CsvOutput.CONTENT_TYPE,
                CsvOutput.bytes(Stream.concat(Stream.of(header), rows).toList()));
    }
}
