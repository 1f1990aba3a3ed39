package waypost.manage.meta;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import waypost.core.stop.StopListReader;
import waypost.management.access.Access;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.link.CreationOperations;

/** The routes that are about the API itself. */
public final class MetaRoutes {
    public record Health(String status) {}

    private final StopListReader stops;

    public MetaRoutes(StopListReader stops) {
        this.stops = stops;
    }

    /** Every route of the API: those of manage's router, and the create function's. */
    public static List<Operation> operations(Router router) {
        return Stream.concat(
                        Stream.of(CreationOperations.CREATE, CreationOperations.BATCH), router.operations().stream())
                .toList();
    }

    public void addTo(Router router) {
        router.add(
                Operation.get("/v1/health", "getHealth", "Check that the API can reach its tables", Access.PUBLIC)
                        .gives(200, Health.class),
                call -> {
                    stops.current();
                    return call.reply(new Health("ok"));
                });
        router.add(
                Operation.get("/v1/openapi.json", "getOpenApi", "Describe every route", Access.PUBLIC)
                        .gives(200, ObjectNode.class),
                call -> call.reply(OpenApi.describe(operations(router))));
    }
}
