package waypost.block;

import java.time.Clock;
import java.util.List;
import java.util.function.UnaryOperator;
import waypost.campaign.Campaign;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.link.Standing;
import waypost.shortlink.Campaigns;
import waypost.shortlink.Links;
import waypost.storage.Write;

/** Changes the standing of a link or of a campaign, whichever a target names. */
public final class Standings {
    /** Whose the target is, and the target as the API now shows it. */
    public record Changed(String brandId, Record view) {}

    private final Links links;
    private final Campaigns campaigns;
    private final Clock clock;

    public Standings(Links links, Campaigns campaigns, Clock clock) {
        this.links = links;
        this.campaigns = campaigns;
        this.clock = clock;
    }

    public Standing of(Target target) {
        return target.scope() == Target.Scope.LINK
                ? links.find(LinkKey.fromId(target.id())).orElseThrow().standing()
                : campaigns.find(target.id()).orElseThrow().standing();
    }

    public Changed change(
            Target target, String keyId, String verb, UnaryOperator<Standing> change, List<Write> alongside) {
        if (target.scope() == Target.Scope.LINK) {
            Link link = links.change(
                    LinkKey.fromId(target.id()),
                    keyId,
                    target.action(verb),
                    old -> old.changed(old.terms(), change.apply(old.standing()), clock.instant()),
                    alongside);
            return new Changed(link.brandId(), links.view(link));
        }
        Campaign campaign = campaigns.change(
                target.id(),
                keyId,
                target.action(verb),
                old -> old.changed(old.plan(), change.apply(old.standing())),
                alongside);
        return new Changed(campaign.brandId(), campaigns.view(campaign));
    }
}
