package waypost.create;

import java.time.Duration;
import java.util.Map;
import waypost.aws.ApiRehearsal;
import waypost.management.brand.Brand;

/** The links that priming makes up: one put, one transaction, one that exists already, and a batch. */
final class CreateRehearsal {
    private static final String PLAIN = """
            {"destination": "https://shop.invalid/sale?a=1"}""";
    private static final String FULL = """
            {"destination": "https://shop.invalid/sale", "alias": "rehearsal", "title": "Rehearsal", "expiresAt": "LATER",
             "tags": ["sale"], "folder": "Spring", "externalId": "1", "ifExists": "update", "metadata": {"order": "1"},
             "utm": {"source": "sms"}, "maxClicks": 10, "fallback": "https://shop.invalid/",
             "rules": [{"countries": ["GB"], "os": ["ios"], "destination": "https://uk.shop.invalid/sale"}]}""";

    private CreateRehearsal() {}

    static void play(ApiRehearsal api, Brand brand) {
        String full =
                FULL.replace("LATER", brand.createdAt().plus(Duration.ofDays(1)).toString());
        api.call("POST", "/v1/links", PLAIN);
        api.call("POST", "/v1/links", full, Map.of("idempotency-key", "rehearsal"));
        api.call("POST", "/v1/links", full.replace("Rehearsal", "Changed"));
        api.call("POST", "/v1/links/batch", "{\"links\": [" + PLAIN + ", " + PLAIN + "]}");
    }
}
