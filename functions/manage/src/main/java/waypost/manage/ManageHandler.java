package waypost.manage;

import java.util.List;
import waypost.aws.ApiPriming;
import waypost.aws.ApiRehearsal;
import waypost.aws.AwsBackend;
import waypost.core.backend.Backend;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.lambda.HttpFunction;
import waypost.lambda.PrimingStages;
import waypost.manage.console.Console;
import waypost.manage.meta.MetaRoutes;
import waypost.management.api.Authenticator;
import waypost.management.api.Operation;
import waypost.management.api.Router;

/** The manage function's entry point: the console, and every route but those that create links. */
public final class ManageHandler extends HttpFunction {
    private final Router router;
    private final Console console;

    public ManageHandler() {
        this(new AwsBackend());
        ApiPriming.of(
                        this,
                        Authenticator.withUnknownKey("GET", "/v1/links"),
                        () -> new ApiRehearsal(ManageHandler::new, ManageRehearsal::play),
                        PrimingStages.LIMIT)
                .register();
    }

    public ManageHandler(Backend backend) {
        super(backend.metrics(), backend.settings(), "ManageFailures");
        console = new Console(backend.settings().filesOrigins(), backend.objects());
        router = new ManageWiring(backend).router(console);
    }

    /** Every route of the API, the create function's included. */
    public List<Operation> operations() {
        return MetaRoutes.operations(router);
    }

    @Override
    public Reply answer(Request request) {
        return console.answer(request).orElseGet(() -> router.answer(request));
    }
}
