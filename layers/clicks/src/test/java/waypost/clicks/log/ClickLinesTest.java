package waypost.clicks.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.json.Json;

class ClickLinesTest {
    private static final Click BARE = Json.read("""
            {"fmt": 1, "request_id": "r1", "at_ms": 1773144000000, "brand_id": "brd_1", "link_id": "~/Ab3dE7k", "method": "GET",
             "status": 302, "visitor": "v", "network": "n", "agent": "", "device": "other", "os": "other", "browser": "other"}""", Click.class);

    /** Has a value of its own for each component, even for one that is added later. */
    private static Click full() {
        Map<String, Object> members = new HashMap<>();
        for (RecordComponent component : Click.class.getRecordComponents()) {
            String name =
                    component.getAccessor().getAnnotation(JsonProperty.class).value();
            members.put(
                    name, component.getType() == String.class ? name + " \"\\\n दिवाली 😀 \uD83D" : members.size() + 1);
        }
        members.put("link_id", "go.shop.example/2026/Review!");
        return Json.read(Json.write(members), Click.class);
    }

    @Test
    void theLogHasEveryFactOfAClickAsItsReadersNameIt() {
        assertThat(ClickLines.ofLog(List.of(full(), BARE)))
                .isEqualTo((Json.write(full()) + "\n" + Json.write(BARE) + "\n").getBytes(UTF_8));
    }

    @Test
    void theFeedHasEveryFactOfAClickAsItsReadersNameIt() {
        assertThat(ClickLines.ofFeed(List.of(full())))
                .isEqualTo((Json.write(FeedClick.of(full())) + "\n").getBytes(UTF_8));
        assertThat(Json.read(new String(ClickLines.ofFeed(List.of(BARE)), UTF_8), FeedClick.class))
                .isEqualTo(FeedClick.of(BARE));
    }
}
