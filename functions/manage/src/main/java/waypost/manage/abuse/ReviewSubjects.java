package waypost.manage.abuse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.stop.Listing;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockTarget;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;

/**
 * Reads what a review is about, and changes reviews in that light. A hold can end without a word to its reviews, as when
 * a link is pointed away from a blocked host, so each reading also ends an appeal whose hold is gone.
 */
public final class ReviewSubjects {
    private static final String LAPSED = "review.appeal_ended";

    private final ReviewRepository reviews;
    private final HoldFinder holds;
    private final LinkRepository links;
    private final LinkViews linkViews;
    private final CampaignRepository campaigns;
    private final CampaignViews campaignViews;

    public ReviewSubjects(
            ReviewRepository reviews,
            HoldFinder holds,
            LinkRepository links,
            LinkViews linkViews,
            CampaignRepository campaigns,
            CampaignViews campaignViews) {
        this.reviews = reviews;
        this.holds = holds;
        this.links = links;
        this.linkViews = linkViews;
        this.campaigns = campaigns;
        this.campaignViews = campaignViews;
    }

    /** Stores nothing. */
    ReviewSubject of(Review review) {
        BlockTarget target = review.target();
        List<LinkKey> keys = Stream.concat(
                        Stream.ofNullable(review.linkId()),
                        review.reports().stream().flatMap(report -> Stream.ofNullable(report.linkId())))
                .distinct()
                .map(LinkKey::fromId)
                .toList();
        List<LinkContext> contexts =
                links.findAll(keys).stream().map(linkViews.contexts()).toList();
        LinkContext whole = switch (target.scope()) {
            case LINK -> contexts.getFirst();
            case CAMPAIGN -> campaignContext(target);
            default -> null;
        };
        List<ActiveHold> ofTarget = whole == null ? holds.onBrand(target.id()) : holds.on(whole);
        List<ActiveHold> all = new ArrayList<>(ofTarget);
        for (LinkContext context : contexts) {
            if (hasFurtherHold(context, all)) {
                holds.on(context).stream().filter(hold -> !all.contains(hold)).forEach(all::add);
            }
        }
        return new ReviewSubject(review.under(all), whole, contexts, ofTarget, List.copyOf(all));
    }

    /** Also stores the end of an appeal, which takes the review out of the queue unless it has reports to look at. */
    ReviewSubject settled(Review stored) {
        ReviewSubject subject = of(stored);
        return stored.open() && !subject.review().open()
                ? subject.with(change(stored, "system", LAPSED, null, UnaryOperator.identity()))
                : subject;
    }

    /** Applies a change to the latest version of a review, or to the one given if none is stored. */
    Review change(Review ifAbsent, String keyId, String action, @Nullable Record what, UnaryOperator<Review> change) {
        return reviews.change(
                ifAbsent,
                keyId,
                action,
                what,
                latest -> change.apply(needsHolds(latest) ? of(latest).review() : latest));
    }

    /** The same, where the caller has just changed the holds and means those that there were. */
    Review change(
            Review review,
            List<ActiveHold> before,
            String keyId,
            String action,
            Record what,
            UnaryOperator<Review> change) {
        return reviews.change(review, keyId, action, what, latest -> change.apply(latest.under(before)));
    }

    void afterLifting(Block block, String keyId) {
        reviews.find(Review.idOf(block.target())).ifPresent(stored -> {
            Review now = of(stored).review();
            if (now.open() != stored.open()
                    || !now.requireStatus().afterLaterHold().equals(now.requireStatus())) {
                change(
                        stored,
                        keyId,
                        "review.hold_lifted",
                        null,
                        latest -> latest.with(latest.requireStatus().afterLaterHold()));
            }
        });
    }

    /** Every hold that covers all of a target, the one that viewers see first. */
    List<ActiveHold> holdsOn(BlockTarget target) {
        return switch (target.scope()) {
            case LINK ->
                holds.on(linkViews.context(
                        links.find(LinkKey.fromId(target.id())).orElseThrow()));
            case CAMPAIGN -> holds.on(campaignContext(target));
            case BRAND -> holds.onBrand(target.id());
            case HOST, PAGE -> holds.on(Listing.ofText(target.id()));
        };
    }

    private LinkContext campaignContext(BlockTarget target) {
        return campaignViews.context(campaigns.find(target.id()).orElseThrow());
    }

    private static boolean needsHolds(Review review) {
        return review.status() == null || review.status().appealWaits();
    }

    /** Spares the reads for the many links that have only their campaign's holds. */
    private static boolean hasFurtherHold(LinkContext context, List<ActiveHold> known) {
        return Stream.concat(HoldFinder.blocksOn(context), context.suspicion().stream())
                .anyMatch(hold -> known.stream().noneMatch(each -> each.id().equals(hold.id())));
    }
}
