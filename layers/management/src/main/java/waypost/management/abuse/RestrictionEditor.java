package waypost.management.abuse;

import java.time.Clock;
import java.util.List;
import java.util.function.UnaryOperator;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.stop.Restrictions;
import waypost.core.storage.Write;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;

/** Changes the restrictions of a link or of a campaign, whichever a target names. */
public final class RestrictionEditor {
    /** Whose the target is, and the target as the API now shows it. */
    public record Changed(String brandId, Record view) {}

    private final LinkRepository links;
    private final LinkViews linkViews;
    private final CampaignRepository campaigns;
    private final CampaignViews campaignViews;
    private final Clock clock;

    public RestrictionEditor(
            LinkRepository links,
            LinkViews linkViews,
            CampaignRepository campaigns,
            CampaignViews campaignViews,
            Clock clock) {
        this.links = links;
        this.linkViews = linkViews;
        this.campaigns = campaigns;
        this.campaignViews = campaignViews;
        this.clock = clock;
    }

    public Changed change(
            BlockTarget target, String keyId, String verb, UnaryOperator<Restrictions> change, List<Write> alongside) {
        if (target.scope() == BlockTarget.Scope.LINK) {
            Link link = links.change(
                    LinkKey.fromId(target.id()),
                    keyId,
                    target.action(verb),
                    old -> old.changed(old.settings(), change.apply(old.restrictions()), clock.instant()),
                    alongside);
            return new Changed(link.brandId(), linkViews.of(link));
        }
        Campaign campaign = campaigns.change(
                target.id(),
                keyId,
                target.action(verb),
                old -> old.changed(old.settings(), change.apply(old.restrictions())),
                alongside);
        return new Changed(campaign.brandId(), campaignViews.of(campaign));
    }
}
