package waypost.redirect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import waypost.core.http.Reply;

class RehearsalTest {
    @Test
    void reachesTheRedirectsAndThePages() {
        List<Reply> replies = new Rehearsal().round();

        assertThat(replies).extracting(Reply::status).containsExactly(302, 302, 302, 200, 200, 404);
        assertThat(replies.subList(3, 5))
                .extracting(reply -> reply.headers().get("waypost-state"))
                .containsExactly("app", "preview");
    }
}
