package waypost.manage.abuse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import waypost.core.link.LinkKey;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockTarget;
import waypost.management.api.Warning;
import waypost.management.brand.BrandRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.url.ShortUrls;

/** Says what blocks and reviews are about as people would: by a short URL, a name, a host or a page. */
public final class TargetNames {
    private final CampaignRepository campaigns;
    private final BrandRepository brands;
    private final ShortUrls shortUrls;

    public TargetNames(CampaignRepository campaigns, BrandRepository brands, ShortUrls shortUrls) {
        this.campaigns = campaigns;
        this.brands = brands;
        this.shortUrls = shortUrls;
    }

    String of(BlockTarget target) {
        return switch (target.scope()) {
            case CAMPAIGN ->
                campaigns.find(target.id()).orElseThrow().settings().name();
            case BRAND -> brands.require(target.id()).name();
            case LINK, HOST, PAGE -> address(target);
        };
    }

    /** For many targets, whose campaigns and brands it reads together. */
    Function<BlockTarget, String> ofAll(List<BlockTarget> targets) {
        Map<String, String> names = new HashMap<>();
        campaigns
                .findAll(ids(targets, BlockTarget.Scope.CAMPAIGN))
                .forEach(
                        campaign -> names.put(campaign.id(), campaign.settings().name()));
        brands.findAll(ids(targets, BlockTarget.Scope.BRAND)).forEach(brand -> names.put(brand.id(), brand.name()));
        return target -> Optional.ofNullable(names.get(target.id())).orElseGet(() -> of(target));
    }

    /** How a request names the target. */
    String address(BlockTarget target) {
        return target.scope() == BlockTarget.Scope.LINK ? shortUrls.of(LinkKey.fromId(target.id()), null) : target.id();
    }

    /** For a sentence: the host bad.example, or the campaign “Diwali”. */
    String phrase(BlockTarget target) {
        boolean named = target.scope() == BlockTarget.Scope.CAMPAIGN || target.scope() == BlockTarget.Scope.BRAND;
        return "the " + target.scope().label() + " " + (named ? "“" + of(target) + "”" : of(target));
    }

    /** Says that a hold outlasts a change, in words that are as true before the change as after it. */
    Warning stillHolds(ActiveHold other) {
        String on = phrase(other.target());
        String reason = "“" + other.hold().reason() + "”";
        return other.isBlock()
                ? new Warning(
                        "still_blocked", "The block on " + on + " stays, so viewers are still stopped: " + reason + ".")
                : new Warning("still_suspicious", "The warning on " + on + " stays: " + reason + ".");
    }

    Warning shownInstead(ActiveHold other) {
        return new Warning(
                "other_reason_shown",
                "There is a block on " + phrase(other.target()) + " too, and viewers see its reason instead: “"
                        + other.hold().reason() + "”.");
    }

    BlockView view(Block block) {
        return BlockView.of(block, address(block.target()), of(block.target()));
    }

    private static List<String> ids(List<BlockTarget> targets, BlockTarget.Scope scope) {
        return targets.stream()
                .filter(target -> target.scope() == scope)
                .map(BlockTarget::id)
                .distinct()
                .toList();
    }
}
