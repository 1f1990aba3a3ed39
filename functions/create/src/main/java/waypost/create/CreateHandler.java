package waypost.create;

import waypost.aws.ApiPriming;
import waypost.aws.ApiRehearsal;
import waypost.aws.AwsBackend;
import waypost.core.backend.Backend;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.lambda.HttpFunction;
import waypost.lambda.PrimingStages;
import waypost.management.api.Authenticator;
import waypost.management.api.Router;
import waypost.management.link.Codes;

/** The create function's entry point. */
public final class CreateHandler extends HttpFunction {
    private final Router router;

    public CreateHandler() {
        this(new AwsBackend());
        ApiPriming.of(
                        this,
                        Authenticator.withUnknownKey("POST", "/v1/links"),
                        () -> new ApiRehearsal(CreateHandler::new, CreateRehearsal::play),
                        PrimingStages.LIMIT)
                .register();
    }

    public CreateHandler(Backend backend) {
        super(backend.metrics(), backend.settings(), "CreateFailures");
        router = new CreateWiring(backend, Codes::random).router;
    }

    @Override
    public Reply answer(Request request) {
        return router.answer(request);
    }
}
