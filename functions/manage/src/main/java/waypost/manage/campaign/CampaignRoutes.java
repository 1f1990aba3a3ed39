package waypost.manage.campaign;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.domain.Domain;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.json.Times;
import waypost.core.stop.Restrictions;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.brand.Brand;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignView;
import waypost.management.link.LinkSettingsCheck;
import waypost.management.office.Office;

/** One call stops, restarts, repoints or extends all of a campaign's links. */
public final class CampaignRoutes {
    private static final String CAMPAIGNS = "/v1/campaigns";
    private static final Duration DEFAULT_LIFETIME = Duration.ofDays(90);
    private static final int MAX_NAME_LENGTH = 200;
    private static final int MAX_PLACEHOLDERS = 20;

    private final Office office;

    private CampaignRoutes(Office office) {
        this.office = office;
    }

    public static void addTo(Router router, Office office) {
        CampaignRoutes routes = new CampaignRoutes(office);
        CampaignRepository campaigns = office.campaigns();
        router.add(
                Operation.post(CAMPAIGNS, "createCampaign", "Create a campaign", Access.EDITOR)
                        .takes(CampaignRequest.class)
                        .idempotent()
                        .gives(201, CampaignView.class),
                routes::create);
        router.add(
                Operation.get(CAMPAIGNS, "listCampaigns", "List campaigns, newest first", Access.VIEWER)
                        .lists(CampaignView.class),
                call -> call.reply(office.tables()
                        .query(call.page(Campaign.ofBrand(call.brand().id()).reversed()))
                        .map(item -> campaigns.view(item.read(Campaign.class)))));
        router.add(
                Operation.get(CAMPAIGNS + "/{id}", "getCampaign", "Read a campaign", Access.VIEWER)
                        .gives(200, CampaignView.class),
                call -> routes.show(call, campaigns.require(call)));
        router.add(
                Operation.patch(
                                CAMPAIGNS + "/{id}",
                                "editCampaign",
                                "Rename, repoint, reschedule or extend a campaign",
                                Access.EDITOR)
                        .takes(CampaignRequest.class, "domain", "sender")
                        .versioned()
                        .gives(200, CampaignView.class),
                routes::edit);
        router.add(
                Operation.post(
                                CAMPAIGNS + "/{id}/deactivate",
                                "deactivateCampaign",
                                "Stop all of a campaign's links",
                                Access.EDITOR)
                        .versioned()
                        .gives(200, CampaignView.class),
                call -> routes.setDeactivated(call, "campaign.deactivated", true));
        router.add(
                Operation.post(
                                CAMPAIGNS + "/{id}/reactivate",
                                "reactivateCampaign",
                                "Undo a deactivation; a block stays",
                                Access.EDITOR)
                        .versioned()
                        .gives(200, CampaignView.class),
                call -> routes.setDeactivated(call, "campaign.reactivated", false));
    }

    private Reply create(Call call) {
        CampaignRequest request = call.body(CampaignRequest.class);
        Instant now = office.clock().instant();
        Instant expiresAt = call.json().has("expiresAt") ? request.expiresAt() : defaultExpiry(request.sendAt(), now);
        if (expiresAt != null && !expiresAt.isAfter(now)) {
            throw Problem.invalid("expiresAt", "the campaign would already have expired, at " + expiresAt);
        }
        Campaign.CampaignSettings settings = plan(call.brand(), request, expiresAt);
        List<String> placeholders = settings.destination().placeholders();
        if (placeholders.size() > MAX_PLACEHOLDERS) {
            throw Problem.invalid("destination", "use at most " + MAX_PLACEHOLDERS + " placeholders");
        }
        Domain domain = office.ownDomains().require(call.brand(), "domain", request.domain());
        String sender = LinkSettingsCheck.sender(request.sender());
        Campaign campaign = new Campaign(
                call.newId("cmp"),
                call.brand().id(),
                domain,
                sender,
                placeholders,
                now,
                settings,
                Restrictions.NONE,
                1);
        return show(call, office.campaigns().add(campaign, call.caller().keyId()));
    }

    private Reply edit(Call call) {
        Campaign edited = change(call, "campaign.edited", campaign -> {
            Campaign.CampaignSettings old = campaign.settings();
            CampaignRequest request = call.patch(
                    new CampaignRequest(old.name(), old.destination().url(), null, null, old.sendAt(), old.expiresAt()),
                    CampaignRequest.class);
            // An expiry that nobody chose follows the send.
            boolean follows = !call.json().has("expiresAt")
                    && defaultExpiry(old.sendAt(), campaign.createdAt()).equals(old.expiresAt());
            Campaign.CampaignSettings settings = plan(
                    call.brand(),
                    request,
                    follows ? defaultExpiry(request.sendAt(), campaign.createdAt()) : request.expiresAt());
            if (!campaign.placeholders().containsAll(settings.destination().placeholders())) {
                throw Problem.invalid(
                        "unknown_placeholder",
                        "destination",
                        "the campaign's links hold values only for " + campaign.placeholders());
            }
            return campaign.changed(settings, campaign.restrictions());
        });
        if (call.json().has("destination")) {
            office.screening().screenLinksOf(edited);
        }
        return show(call, edited);
    }

    private Reply setDeactivated(Call call, String action, boolean deactivated) {
        return show(
                call,
                change(
                        call,
                        action,
                        campaign -> campaign.changed(
                                campaign.settings(), campaign.restrictions().withDeactivated(deactivated))));
    }

    private Campaign.CampaignSettings plan(Brand brand, CampaignRequest request, @Nullable Instant expiresAt) {
        return new Campaign.CampaignSettings(
                Checks.text("name", request.name(), MAX_NAME_LENGTH),
                office.destinations().checkTemplate(brand, "destination", request.destination()),
                request.sendAt(),
                expiresAt);
    }

    private static Instant defaultExpiry(@Nullable Instant sendAt, Instant createdAt) {
        Instant expiry = requireNonNullElse(sendAt, createdAt).plus(DEFAULT_LIFETIME);
        return expiry.isAfter(Times.LATEST) ? Times.LATEST : expiry;
    }

    private Campaign change(Call call, String action, UnaryOperator<Campaign> change) {
        UnaryOperator<Campaign> checked = campaign -> {
            call.checkVersion(campaign.version());
            return change.apply(campaign);
        };
        return office.campaigns()
                .change(office.campaigns().require(call).id(), call.caller().keyId(), action, checked, List.of());
    }

    private Reply show(Call call, Campaign campaign) {
        return call.reply(office.campaigns().view(campaign), campaign.version());
    }
}
