package waypost.manage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import waypost.api.Access;
import waypost.api.Gate;
import waypost.api.OpenApi;
import waypost.api.Operation;
import waypost.api.Router;
import waypost.aws.AwsHome;
import waypost.home.Home;
import waypost.http.Reply;
import waypost.http.Request;
import waypost.lambda.HttpFunction;
import waypost.manage.abuse.AppealRoutes;
import waypost.manage.abuse.BlockRoutes;
import waypost.manage.abuse.InquiryRoutes;
import waypost.manage.abuse.ReportRoutes;
import waypost.manage.abuse.ReviewRoutes;
import waypost.manage.audit.AuditRoutes;
import waypost.manage.brands.BrandRoutes;
import waypost.manage.brands.KeyRoutes;
import waypost.manage.campaigns.CampaignRoutes;
import waypost.manage.console.Console;
import waypost.manage.domains.DomainRoutes;
import waypost.manage.jobs.JobRoutes;
import waypost.manage.links.LinkRoutes;
import waypost.manage.stats.StatsRoutes;
import waypost.manage.warehouse.WarehouseRoutes;
import waypost.manage.webhooks.WebhookRoutes;
import waypost.office.Office;
import waypost.shortlink.CreationOperations;

/** Wires the management routes together. */
public final class ManageHandler extends HttpFunction {
    public record Health(String status) {}

    private final Router router;
    private final Console console;

    public ManageHandler() {
        this(new AwsHome());
        primeWith(Gate.fromStranger("GET", "/v1/links"));
    }

    public ManageHandler(Home home) {
        super(home.metrics());
        Office office = Office.open(home);
        console = new Console(home.settings());
        router = office.newRouter();
        BrandRoutes.addTo(router, office);
        KeyRoutes.addTo(router, office);
        LinkRoutes.addTo(router, office);
        CampaignRoutes.addTo(router, office);
        AuditRoutes.addTo(router, office);
        BlockRoutes.addTo(router, office);
        ReportRoutes.addTo(router, office);
        ReviewRoutes.addTo(router, office);
        AppealRoutes.addTo(router, office);
        InquiryRoutes.addTo(router, office);
        JobRoutes.addTo(router, office);
        StatsRoutes.addTo(router, office);
        WarehouseRoutes.addTo(router, office);
        DomainRoutes.addTo(router, office);
        WebhookRoutes.addTo(router, office);
        router.add(
                Operation.get("/v1/health", "getHealth", "Check that the API can reach its tables", Access.PUBLIC)
                        .gives(200, Health.class),
                call -> {
                    office.stops().current();
                    return call.reply(new Health("ok"));
                });
        router.add(
                Operation.get("/v1/openapi.json", "getOpenApi", "Describe every route", Access.PUBLIC)
                        .gives(200, ObjectNode.class),
                call -> call.reply(OpenApi.describe(operations())));
    }

    /** Every route of the API, the create function's included. */
    public List<Operation> operations() {
        return Stream.concat(
                        Stream.of(CreationOperations.CREATE, CreationOperations.BATCH), router.operations().stream())
                .toList();
    }

    @Override
    public Reply answer(Request request) {
        return console.answer(request).orElseGet(() -> router.answer(request));
    }
}
