package waypost.kit.traffic;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.Template;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.stop.Restrictions;

/** Makes links and campaigns on the shared domain without the API. Store one with {@code tables.put(it.toItem())}. */
public final class TestLinks {
    private static final Instant MADE_AT = Instant.parse("2026-01-01T00:00:00Z");
    private static final Destination DESTINATION = new Destination("https://example.com/");

    private TestLinks() {}

    public static Link single(String brandId, String code) {
        return single(brandId, code, null, null);
    }

    public static Link single(String brandId, String code, @Nullable String sender, @Nullable Long maxClicks) {
        LinkSettings settings = LinkSettings.builder()
                .destination(DESTINATION)
                .sender(sender)
                .maxClicks(maxClicks)
                .build();
        return Link.created(key(code), brandId, new Creation("ticket", MADE_AT, "key_test", null, null), settings);
    }

    /** With one destination, and no key or segments. */
    public static CampaignSettings settings(String name, Template destination, @Nullable Instant expiresAt) {
        return new CampaignSettings(name, destination, null, expiresAt, null, null, List.of(), null, false);
    }

    public static Campaign campaign(String brandId, String id, @Nullable String sender) {
        CampaignSettings settings = settings(id, new Template("https://example.com/?c={customer}"), null);
        return new Campaign(
                id, brandId, Domain.SHARED, sender, List.of("customer"), MADE_AT, settings, Restrictions.NONE, 1);
    }

    public static Link personal(Campaign campaign, String code) {
        Creation creation = new Creation("ticket", MADE_AT, null, "job_of_" + campaign.id(), null);
        return Link.created(
                key(code),
                campaign.brandId(),
                creation,
                LinkSettings.personal(campaign.id(), Map.of("customer", code)));
    }

    /** A seven-character code for each number below a million. */
    public static String code(char first, int number) {
        return first + Integer.toString(1_000_000 + number).substring(1);
    }

    private static LinkKey key(String code) {
        return new LinkKey(Domain.SHARED, new Code(code));
    }
}
