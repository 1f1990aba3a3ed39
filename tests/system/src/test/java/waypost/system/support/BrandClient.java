package waypost.system.support;

import java.net.URI;
import java.util.Map;

/** A brand, calling with its admin key. */
public final class BrandClient extends ApiClient {
    private final String id;
    private final String key;

    public BrandClient(URI base, String id, String key) {
        super(base, Map.of("authorization", "Bearer " + key));
        this.id = id;
        this.key = key;
    }

    public String id() {
        return id;
    }

    public String key() {
        return key;
    }

    /** Makes a link, which must succeed. */
    public Answer create(Object request) {
        return post("/v1/links", request).expect(201);
    }

    /** Makes a plain link and gives its code. */
    public String shorten(String destination) {
        return create(Map.of("destination", destination)).text("code");
    }

    /** Waits until a report, such as {@code /v1/links/CODE/stats}, shows exactly so many clicks, and gives it. */
    public Answer awaitClicks(String statsPath, long clicks) {
        return Await.until(() -> get(statsPath).expect(200), stats -> stats.number("clicks") == clicks);
    }
}
