package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.api.Access;
import waypost.api.Operation;
import waypost.api.Router;
import waypost.campaign.Campaign;
import waypost.destination.HostNames;
import waypost.http.Problem;
import waypost.job.Job;
import waypost.link.HostIndex;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.office.Office;
import waypost.screening.FeedSettings;
import waypost.screening.FeedStatus;
import waypost.screening.Screening;
import waypost.shortlink.CampaignView;
import waypost.shortlink.LinkView;
import waypost.task.Task;

/** What an operator asks while following a case: who links to a host, and how the feeds stand. */
public final class InquiryRoutes {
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

    private InquiryRoutes(Office office) {
        this.office = office;
    }

    public static void addTo(Router router, Office office) {
        InquiryRoutes routes = new InquiryRoutes(office);
        router.add(
                Operation.get(
                                "/v1/admin/hosts/{host}/links",
                                "listHostUses",
                                "List the links, campaigns and jobs of every brand that lead to a host or its subdomains",
                                Access.OPERATOR)
                        .lists(HostUse.class),
                call -> call.reply(office.tables()
                        .query(call.page(HostIndex.under(HostNames.require("host", call.path("host")))))
                        .map(entry -> routes.use(HostIndex.targetOf(entry)))));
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

    private HostUse use(HostIndex.Target target) {
        return switch (target.kind()) {
            case LINK -> {
                Link link = office.links().find(LinkKey.fromId(target.id())).orElseThrow();
                yield new HostUse(
                        target.kind(),
                        target.id(),
                        link.brandId(),
                        office.links().view(link),
                        null);
            }
            case CAMPAIGN -> {
                Campaign campaign = office.campaigns().find(target.id()).orElseThrow();
                yield new HostUse(
                        target.kind(),
                        target.id(),
                        campaign.brandId(),
                        null,
                        office.campaigns().view(campaign));
            }
            case JOB ->
                new HostUse(
                        target.kind(),
                        target.id(),
                        office.tables()
                                .get(Job.storageKey(target.id()))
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
