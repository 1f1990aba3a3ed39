package waypost.traffic;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.campaign.Campaign;
import waypost.campaign.Template;
import waypost.link.Birth;
import waypost.link.Code;
import waypost.link.Destination;
import waypost.link.Domain;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.link.Standing;
import waypost.link.Terms;

/** Makes links and campaigns on the shared domain without the API. Store one with {@code tables.put(it.toItem())}. */
public final class TestLinks {
    private static final Instant MADE_AT = Instant.parse("2026-01-01T00:00:00Z");
    private static final Destination DESTINATION = new Destination("https://example.com/");

    private TestLinks() {}

    public static Link single(String brandId, String code) {
        return single(brandId, code, null, null);
    }

    public static Link single(String brandId, String code, @Nullable String sender, @Nullable Long maxClicks) {
        Terms terms = new Terms(DESTINATION, null, Map.of(), sender, null, null, List.of(), null, null, maxClicks);
        return Link.born(key(code), brandId, new Birth("ticket", MADE_AT, "key_test", null, null), terms);
    }

    public static Campaign campaign(String brandId, String id, @Nullable String sender) {
        Campaign.Plan plan = new Campaign.Plan(id, new Template("https://example.com/?c={customer}"), null, null);
        return new Campaign(id, brandId, Domain.SHARED, sender, List.of("customer"), MADE_AT, plan, Standing.GOOD, 1);
    }

    public static Link personal(Campaign campaign, String code) {
        Birth birth = new Birth("ticket", MADE_AT, null, "job_of_" + campaign.id(), null);
        return Link.born(key(code), campaign.brandId(), birth, Terms.personal(campaign.id(), Map.of("customer", code)));
    }

    /** A seven-character code for each number below a million. */
    public static String code(char first, int number) {
        return first + Integer.toString(1_000_000 + number).substring(1);
    }

    private static LinkKey key(String code) {
        return new LinkKey(Domain.SHARED, new Code(code));
    }
}
