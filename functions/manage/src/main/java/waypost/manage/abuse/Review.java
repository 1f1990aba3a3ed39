package waypost.manage.abuse;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.block.Target;
import waypost.link.Link;
import waypost.storage.Index;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Query;
import waypost.storage.SortKeys;
import waypost.storage.TableName;
import waypost.token.Tokens;

/**
 * All that has been said about one link, or about a campaign whose personal links it concerns.
 *
 * @param linkId the link that was last reported or appealed
 * @param reporters digests of those who have reported since the review was last opened
 */
record Review(
        String id,
        Target target,
        String brandId,
        String linkId,
        boolean open,
        Instant openedAt,
        long reportCount,
        List<Report> reports,
        List<String> reporters,
        @Nullable Appeal appeal,
        @Nullable Decision decision) {
    private static final int MAX_REPORTS_KEPT = 20;
    private static final int MAX_REPORTERS_KEPT = 1000;

    public enum Category {
        PHISHING,
        MALWARE,
        SPAM,
        OTHER
    }

    public enum Verdict {
        /** Lifts the target's own block and notice. */
        CLEAR,
        /** Puts a notice before the target. */
        SUSPICIOUS,
        BLOCK
    }

    public record Report(
            Instant at, Category category, @Nullable String details) {}

    public record Appeal(Instant at, String message) {}

    public record Decision(
            Instant at, Verdict verdict, @Nullable String reason) {}

    /** A target has one review, so that its reports are grouped. */
    static String idOf(Target target) {
        return "rev_" + Tokens.digest(target.id()).substring(0, 20);
    }

    static Key storageKey(String id) {
        return TableName.CONTROL.key("review#" + id);
    }

    /** Longest waiting first. */
    static Query all(boolean open) {
        return Query.of(TableName.CONTROL, Index.BY_TOPIC, partition(open));
    }

    static Review blank(Target target, Link link) {
        return new Review(
                idOf(target),
                target,
                link.brandId(),
                link.key().id(),
                false,
                link.birth().at(),
                0,
                List.of(),
                List.of(),
                null,
                null);
    }

    Review opened(Link link, Instant now) {
        return open
                ? this
                : new Review(
                        id,
                        target,
                        brandId,
                        link.key().id(),
                        true,
                        now,
                        reportCount,
                        reports,
                        List.of(),
                        appeal,
                        decision);
    }

    /** One reporter counts once. */
    Review with(Report report, String reporter) {
        if (reporters.contains(reporter)) {
            return this;
        }
        return new Review(
                id,
                target,
                brandId,
                linkId,
                open,
                openedAt,
                reportCount + 1,
                Stream.concat(Stream.of(report), reports.stream())
                        .limit(MAX_REPORTS_KEPT)
                        .toList(),
                Stream.concat(Stream.of(reporter), reporters.stream())
                        .limit(MAX_REPORTERS_KEPT)
                        .toList(),
                appeal,
                decision);
    }

    Review with(Appeal newAppeal) {
        return new Review(
                id, target, brandId, linkId, open, openedAt, reportCount, reports, reporters, newAppeal, decision);
    }

    Review closedBy(Decision newDecision) {
        return new Review(
                id, target, brandId, linkId, false, openedAt, reportCount, reports, List.of(), appeal, newDecision);
    }

    Item toItem() {
        return Item.of(storageKey(id), this).indexed(Index.BY_TOPIC, partition(open), SortKeys.of(openedAt) + "#" + id);
    }

    private static String partition(boolean open) {
        return open ? "reviews#open" : "reviews#closed";
    }
}
