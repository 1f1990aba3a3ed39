package waypost.manage;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import waypost.aws.ApiRehearsal;
import waypost.clicks.count.CountLine;
import waypost.clicks.count.LiveRows;
import waypost.clicks.log.Click;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.json.Json;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.storage.Pace;
import waypost.core.storage.Tables;
import waypost.management.brand.Brand;

/** The commonest calls, which priming makes on a made-up link and campaign. */
final class ManageRehearsal {
    private static final LinkKey KEY = new LinkKey(Domain.SHARED, new Code("rehearsal"));
    private static final String LINK = "/v1/links/rehearsal";
    private static final String CAMPAIGN = """
            {"name": "Rehearsal", "destination": "https://shop.invalid/sale?c={id}", "utm": {"source": "sms"}}""";
    private static final String EDIT = """
            {"destination": "https://new.shop.invalid/sale", "title": "Changed", "tags": ["sale"], "folder": "Spring"}""";

    private ManageRehearsal() {}

    static void play(ApiRehearsal api, Brand brand) {
        String campaignId =
                api.call("POST", "/v1/campaigns", CAMPAIGN).path("id").asText();
        String campaign = "/v1/campaigns/" + campaignId;
        storeClickedLink(api.tables(), brand, campaignId);

        api.get("/v1/me");
        api.call("PATCH", LINK, EDIT);
        api.get(LINK);
        api.get("/v1/links?limit=20");
        api.get(LINK + "/stats");
        api.call("POST", LINK + "/deactivate", "");

        api.call("PATCH", campaign, "{\"name\": \"Changed\"}");
        api.get(campaign);
        api.get("/v1/campaigns");
        api.get(campaign + "/stats?groupBy=country");
        api.call("POST", campaign + "/deactivate", "");
        api.get("/v1/stats?breakdowns=country,device&topLinks=5");
    }

    private static void storeClickedLink(Tables tables, Brand brand, String campaignId) {
        Instant now = brand.createdAt();
        Creation creation = new Creation("rehearsal", now, null, null, null);
        tables.put(Link.created(KEY, brand.id(), creation, LinkSettings.to(new Destination("https://shop.invalid/")))
                .toItem());
        String line = """
                {"fmt": 1, "request_id": "1", "at_ms": %s, "brand_id": "%s", "link_id": "%s", "campaign_id": "%s",
                 "method": "GET", "status": 302, "rules": 1, "visitor": "1", "network": "1", "agent": "rehearsal",
                 "device": "mobile", "os": "android", "browser": "chrome", "country": "IN", "city": "Pune"}""".formatted(now.toEpochMilli(), brand.id(), KEY.id(), campaignId);
        Click click = Json.read(line, Click.class);
        new LiveRows(tables).add(CountLine.of(List.of(click), (_, _) -> true, Set.of()), now, Pace.unlimited());
    }
}
