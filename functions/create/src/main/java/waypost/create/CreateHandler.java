package waypost.create;

import waypost.aws.AwsBackend;
import waypost.core.backend.Backend;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.link.Link;
import waypost.lambda.HttpFunction;
import waypost.management.api.Authorizer;
import waypost.management.api.Router;
import waypost.management.link.Codes;
import waypost.management.link.CreationOperations;
import waypost.management.office.Office;

/** Serves the two routes that create links. */
public final class CreateHandler extends HttpFunction {
    private final Router router;

    public CreateHandler() {
        this(new AwsBackend());
        primeWith(Authorizer.fromStranger("POST", "/v1/links"));
    }

    public CreateHandler(Backend backend) {
        super(backend.metrics());
        Office office = Office.open(backend);
        LinkCreator creator = new LinkCreator(office, Codes::random);
        BatchCreator batches = new BatchCreator(creator, office);
        router = office.newRouter();
        router.add(CreationOperations.CREATE, call -> {
            Link link = creator.create(
                    call.brand(),
                    call.caller().keyId(),
                    call.json(),
                    call.attempt().orElse(null));
            return call.reply(office.links().view(link), link.version());
        });
        router.add(CreationOperations.BATCH, call -> call.reply(batches.create(call)));
    }

    @Override
    public Reply answer(Request request) {
        return router.answer(request);
    }
}
