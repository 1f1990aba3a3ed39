package waypost.manage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import waypost.aws.AwsBackend;
import waypost.core.backend.Backend;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.lambda.HttpFunction;
import waypost.manage.abuse.AbuseReportRoutes;
import waypost.manage.abuse.AppealRoutes;
import waypost.manage.abuse.BlockRoutes;
import waypost.manage.abuse.ReviewRoutes;
import waypost.manage.abuse.ScreeningRoutes;
import waypost.manage.access.KeyRoutes;
import waypost.manage.brand.AuditRoutes;
import waypost.manage.brand.BrandRoutes;
import waypost.manage.campaign.CampaignRoutes;
import waypost.manage.console.Console;
import waypost.manage.domain.DomainRoutes;
import waypost.manage.job.JobRoutes;
import waypost.manage.link.LinkRoutes;
import waypost.manage.meta.OpenApi;
import waypost.manage.report.StatsRoutes;
import waypost.manage.warehouse.WarehouseRoutes;
import waypost.manage.webhook.WebhookRoutes;
import waypost.management.access.Access;
import waypost.management.api.Authorizer;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.link.CreationOperations;
import waypost.management.office.Office;

/** Wires the management routes together. */
public final class ManageHandler extends HttpFunction {
    public record Health(String status) {}

    private final Router router;
    private final Console console;

    public ManageHandler() {
        this(new AwsBackend());
        primeWith(Authorizer.fromStranger("GET", "/v1/links"));
    }

    public ManageHandler(Backend backend) {
        super(backend.metrics());
        Office office = Office.open(backend);
        console = new Console(backend.settings());
        router = office.newRouter();
        BrandRoutes.addTo(router, office);
        KeyRoutes.addTo(router, office);
        LinkRoutes.addTo(router, office);
        CampaignRoutes.addTo(router, office);
        AuditRoutes.addTo(router, office);
        BlockRoutes.addTo(router, office);
        AbuseReportRoutes.addTo(router, office);
        ReviewRoutes.addTo(router, office);
        AppealRoutes.addTo(router, office);
        ScreeningRoutes.addTo(router, office);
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
