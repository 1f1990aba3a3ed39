package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.http.Problem;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.storage.Task;
import waypost.management.access.Access;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.campaign.CampaignView;
import waypost.management.job.Job;
import waypost.management.link.LinkView;
import waypost.management.office.Office;
import waypost.management.url.FeedSettings;
import waypost.management.url.FeedStatus;
import waypost.management.url.HostNames;
import waypost.management.url.Screening;

/** What an operator asks while following a case: who links to a host, and how the feeds stand. */
public final class ScreeningRoutes {
    /** Something that leads, or has led, to a host. */
    public record HostUse(
            HostIndex.Kind kind,

            @JsonPropertyDescription("A link's DOMAIN/CODE, or a campaign's or job's id")
            String id,

            String brandId,
            @Nullable LinkView link,
            @Nullable CampaignView campaign) {}

    public record Feeds(
            List<FeedStatus> items,
            boolean webRisk,

            @JsonPropertyDescription("What is wrong with the feeds secret") @Nullable
            String settingsError) {}

    private final Office office;

    private ScreeningRoutes(Office office) {
        this.office = office;
    }

    public static void addTo(Router router, Office office) {
        ScreeningRoutes routes = new ScreeningRoutes(office);
        router.add(
                Operation.get(
                                "/v1/admin/hosts/{host}/links",
                                "listHostUses",
                                "List the links, campaigns and jobs of every brand that lead to a host or its subdomains",
                                Access.OPERATOR)
                        .lists(HostUse.class),
                call -> call.reply(office.tables()
                        .query(call.page(HostIndex.under(HostNames.require("host", call.path("host")))))
                        .map(entry -> routes.use(HostIndex.sourceOf(entry)))));
        router.add(
                Operation.get("/v1/admin/feeds", "listFeeds", "Show how the screening feeds stand", Access.OPERATOR)
                        .gives(200, Feeds.class),
                call -> call.reply(routes.feeds()));
        router.add(
                Operation.post("/v1/admin/feeds/refresh", "refreshFeeds", "Refresh the feeds now", Access.OPERATOR)
                        .givesNothing(202),
                call -> {
                    Task.of(Screening.REFRESH_TASK, Map.of())
                            .sendTo(office.home().queues(), Duration.ZERO);
                    return call.done();
                });
    }

    private HostUse use(HostIndex.Source source) {
        return switch (source.kind()) {
            case LINK -> {
                Link link = office.links().find(LinkKey.fromId(source.id())).orElseThrow();
                yield new HostUse(
                        source.kind(),
                        source.id(),
                        link.brandId(),
                        office.links().view(link),
                        null);
            }
            case CAMPAIGN -> {
                Campaign campaign = office.campaigns().find(source.id()).orElseThrow();
                yield new HostUse(
                        source.kind(),
                        source.id(),
                        campaign.brandId(),
                        null,
                        office.campaigns().view(campaign));
            }
            case JOB ->
                new HostUse(
                        source.kind(),
                        source.id(),
                        office.tables()
                                .get(Job.storageKey(source.id()))
                                .orElseThrow()
                                .read(Job.class)
                                .brandId(),
                        null,
                        null);
        };
    }

    private Feeds feeds() {
        List<FeedStatus> statuses = office.screening().store().statuses();
        try {
            return new Feeds(
                    statuses, FeedSettings.read(office.home().secrets()).webRisk() != null, null);
        } catch (Problem mistyped) {
            return new Feeds(statuses, false, mistyped.detail());
        }
    }
}
