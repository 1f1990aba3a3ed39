package waypost.manage.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.clicks.count.Dimension;
import waypost.clicks.count.Subject;
import waypost.core.http.Reply;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.CsvOutput;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.office.Office;
import waypost.management.url.ShortUrls;

/** Click statistics of a link, a campaign and a brand, and their top links. */
public final class StatsRoutes {
    private static final int DEFAULT_TOP_LINKS = 10;
    private static final int MAX_TOP_LINKS = 100;

    /** @param domain as a link's own routes take it */
    public record TopLink(
            String domain,
            String code,
            String shortUrl,
            @Nullable String title,
            long clicks) {}

    public record TopLinks(
            @JsonPropertyDescription("Most clicks first.") List<TopLink> items) {}

    private final Office office;
    private final ReportService reports;

    private StatsRoutes(Office office) {
        this.office = office;
        this.reports = new ReportService(office.tables());
    }

    public static void addTo(Router router, Office office) {
        StatsRoutes routes = new StatsRoutes(office);
        router.add(
                report("/v1/links/{code}/stats", "getLinkStats", "Report on a link")
                        .onDomain(),
                routes::ofLink);
        router.add(
                report("/v1/campaigns/{id}/stats", "getCampaignStats", "Report on a campaign"),
                call -> routes.reply(call, routes.report(call, routes.campaign(call))));
        router.add(
                report("/v1/stats", "getBrandStats", "Report on the brand"),
                call -> routes.reply(call, routes.report(call, brand(call))));
        router.add(
                topLinks(
                        "/v1/campaigns/{id}/stats/links",
                        "getCampaignTopLinks",
                        "List a campaign's most clicked links"),
                call -> routes.top(call, routes.campaign(call)));
        router.add(
                topLinks("/v1/stats/links", "getBrandTopLinks", "List the brand's most clicked links"),
                call -> routes.top(call, brand(call)));
    }

    private static Operation report(String path, String id, String summary) {
        return StatsQuery.declareReport(Operation.get(path, id, summary, Access.VIEWER))
                .gives(200, Report.class);
    }

    private static Operation topLinks(String path, String id, String summary) {
        return StatsQuery.declareRange(Operation.get(path, id, summary, Access.VIEWER))
                .query("limit", Integer.class, "How many links: 1 to 100, or 10 if absent")
                .gives(200, TopLinks.class);
    }

    private Reply ofLink(Call call) {
        Link link = office.links().require(call);
        return reply(
                call,
                report(call, Subject.of(link)).withEarlierClicks(link.creation().earlierClicks()));
    }

    private Subject campaign(Call call) {
        return Subject.campaign(office.campaigns().require(call).id());
    }

    private static Subject brand(Call call) {
        return Subject.brand(call.brand().id());
    }

    private Report report(Call call, Subject subject) {
        return reports.of(subject, query(call).question());
    }

    private Reply reply(Call call, Report report) {
        StatsQuery query = query(call);
        if (!query.wantsCsv()) {
            return call.reply(report);
        }
        Dimension groupBy = query.question().groupBy();
        return groupBy == null
                ? csv(
                        List.of("start", "clicks"),
                        report.series().stream().map(point -> List.of(point.start(), point.clicks())))
                : csv(
                        List.of(groupBy.label(), "clicks"),
                        report.groups().stream().map(group -> List.of(group.key(), group.clicks())));
    }

    private Reply top(Call call, Subject subject) {
        StatsQuery query = query(call);
        Function<Link, LinkContext> contexts = office.links().contexts();
        int limit = call.queryNumber("limit", 1, MAX_TOP_LINKS).orElse(DEFAULT_TOP_LINKS);
        List<TopLink> links = reports.topLinks(subject, query.span(), limit).stream()
                .map(top -> view(contexts.apply(top.link()), top.clicks()))
                .toList();
        return query.wantsCsv()
                ? csv(
                        List.of("short_url", "title", "clicks"),
                        links.stream()
                                .map(link ->
                                        List.of(link.shortUrl(), requireNonNullElse(link.title(), ""), link.clicks())))
                : call.reply(new TopLinks(links));
    }

    private TopLink view(LinkContext context, long clicks) {
        LinkKey key = context.link().key();
        ShortUrls shortUrls = office.shortUrls();
        String shortUrl = shortUrls.of(key, context.sender().orElse(null));
        return new TopLink(
                shortUrls.hostOf(key.domain()),
                key.code().text(),
                shortUrl,
                context.link().settings().title(),
                clicks);
    }

    private StatsQuery query(Call call) {
        return new StatsQuery(call, office.clock().instant());
    }

    private static Reply csv(List<String> header, Stream<List<?>> rows) {
        return Reply.of(
                200,
                CsvOutput.CONTENT_TYPE,
                CsvOutput.bytes(Stream.concat(Stream.of(header), rows).toList()));
    }
}
