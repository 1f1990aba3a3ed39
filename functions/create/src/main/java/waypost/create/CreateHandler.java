package waypost.create;

import waypost.api.Gate;
import waypost.api.Router;
import waypost.aws.AwsHome;
import waypost.claim.Codes;
import waypost.home.Home;
import waypost.http.Reply;
import waypost.http.Request;
import waypost.lambda.HttpFunction;
import waypost.link.Link;
import waypost.office.Office;
import waypost.shortlink.CreationOperations;

/** Serves the two routes that create links. */
public final class CreateHandler extends HttpFunction {
    private final Router router;

    public CreateHandler() {
        this(new AwsHome());
        primeWith(Gate.fromStranger("POST", "/v1/links"));
    }

    public CreateHandler(Home home) {
        super(home.metrics());
        Office office = Office.open(home);
        Creator creator = new Creator(office, Codes::random);
        Batches batches = new Batches(creator, office);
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
