package waypost.housekeeping.webhook;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import waypost.clicks.log.ClickFeed;
import waypost.clicks.log.ClickLinks;
import waypost.clicks.log.FeedClick;
import waypost.management.api.ApiJson;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.Webhook;
import waypost.management.webhook.WebhookFilter;

/** Reads a stretch of the click feed as one webhook gets it. */
public final class BatchReader {
    private static final int MAX_LINES = 250;

    /** Under the 100 KB that some web frameworks take by default. */
    private static final int MAX_BYTES = 100_000;

    /** Each read holds a piece of the feed in memory. */
    private static final int READS_AT_ONCE = 16;

    /**
     * @param clicks those of the stretch's lines that pass the webhook's filter
     * @param nextCursor the place after the stretch
     */
    record Stretch(int lines, List<FeedClick> clicks, String nextCursor) {}

    private final Semaphore reads = new Semaphore(READS_AT_ONCE);
    private final ClickFeed feed;
    private final ClickLinks links;

    public BatchReader(ClickFeed feed, ClickLinks links) {
        this.feed = feed;
        this.links = links;
    }

    /** As much as fits a batch. */
    Stretch next(Webhook webhook, String cursor) {
        return read(webhook, cursor, MAX_LINES, MAX_BYTES);
    }

    /** The lines of an earlier batch, as far as the feed still has them. */
    Stretch again(Webhook webhook, Delivery.Batch batch) {
        return read(webhook, batch.cursor(), batch.size(), Integer.MAX_VALUE);
    }

    private Stretch read(Webhook webhook, String cursor, int maxLines, int maxBytes) {
        ClickFeed.Lines page = lines(webhook.brandId(), cursor, maxLines);
        List<FeedClick> clicks = new ArrayList<>();
        int lines = 0;
        long bytes = 0;
        for (FeedClick click : links.addTo(page.taps())) {
            if (passes(webhook.filter(), click)) {
                bytes += ApiJson.write(click).length + 1;
                if (bytes > maxBytes && !clicks.isEmpty()) {
                    break;
                }
                clicks.add(click);
            }
            lines++;
        }
        return new Stretch(lines, clicks, page.cursorAfter().apply(lines));
    }

    private static boolean passes(WebhookFilter filter, FeedClick click) {
        return (click.bot() == null || !filter.leavesOutBots())
                && filter.passesLink(click.folder(), click.tags(), click.campaignId());
    }

    private ClickFeed.Lines lines(String brandId, String cursor, int limit) {
        reads.acquireUninterruptibly();
        try {
            return feed.lines(brandId, cursor, limit);
        } finally {
            reads.release();
        }
    }
}
