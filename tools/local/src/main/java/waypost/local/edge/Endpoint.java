package waypost.local.edge;

import java.util.concurrent.CompletableFuture;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.management.api.Problems;

/** Something that answers requests without holding up its caller. A failure is an answer too, never an exception. */
public interface Endpoint {
    CompletableFuture<Reply> answer(WireRequest request);

    /** A refusal by the infrastructure, worded like the API's own. */
    static Reply refusal(Problem problem) {
        return Problems.reply(problem).withHeader("cache-control", "no-store");
    }

    static CompletableFuture<Reply> refuse(Problem problem) {
        return CompletableFuture.completedFuture(refusal(problem));
    }
}
