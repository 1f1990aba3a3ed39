package waypost.manage.report;

import java.time.Instant;
import java.util.Optional;
import waypost.clicks.count.Quarter;
import waypost.core.campaign.Campaign;
import waypost.core.json.Json;
import waypost.core.storage.Tokens;
import waypost.management.job.RecipientLister;

/**
 * What the tables alone say of a campaign in a range.
 *
 * @param stamp changes whenever the campaign's exact figures may have
 * @param active from the range's first tap to its last
 */
record QuickFigures(ClickRate rate, String stamp, Optional<Span> active) {
    /** Five standard errors of the estimate of uniques. */
    private static final double MOST_OVERESTIMATE = 1.03;

    static QuickFigures of(Campaign campaign, RangeCounts counts, RecipientLister.Listing listing, Instant now) {
        long recipients = listing.recipients();
        long uniques = counts.uniques();
        String stamp = String.join(
                " ",
                Long.toString(counts.clicks()),
                Long.toString(counts.bots()),
                Long.toString(recipients),
                // Where not all recipients were counted, only time can tell of new ones.
                listing.complete() ? "" : Quarter.of(now).start().toString(),
                Json.write(campaign.settings().segments()),
                campaign.firstSplit() == null ? "" : Json.write(campaign.firstSplit()));
        // Earlier releases did not list single links with their own destination, so only their taps give them away.
        ClickRate rate = listing.complete() && uniques <= recipients * MOST_OVERESTIMATE
                ? new ClickRate(recipients, Math.min(uniques, recipients))
                : new ClickRate(null, uniques);
        return new QuickFigures(rate, Tokens.digest(stamp), counts.active());
    }
}
