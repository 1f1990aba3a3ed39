package waypost.manage.abuse;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.json.Json;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.stop.Hold;
import waypost.management.abuse.BlockTarget;
import waypost.management.api.ApiJson;
import waypost.management.api.Warning;
import waypost.management.link.LinkView;
import waypost.management.link.LinkViews;

/** Shows reviews as the API does. */
public final class ReviewViews {
    private final LinkViews linkViews;
    private final TargetNames names;
    private final EarlierDestinations earlier;

    public ReviewViews(LinkViews linkViews, TargetNames names, EarlierDestinations earlier) {
        this.linkViews = linkViews;
        this.names = names;
        this.earlier = earlier;
    }

    ReviewView of(ReviewSubject subject, List<Warning> warnings) {
        Review review = subject.review();
        ReviewStatus status = review.requireStatus();
        LinkContext shown =
                subject.links().isEmpty() ? subject.target() : subject.links().getFirst();
        LinkView link = subject.links().isEmpty()
                ? standIn(subject)
                : linkViews.of(subject.links().getFirst());
        List<ReviewView.Report> reports = reports(subject);
        Set<String> ledToNow = Stream.concat(Stream.ofNullable(subject.target()), subject.links().stream())
                .flatMap(context -> destinationsOf(context).stream())
                .collect(Collectors.toSet());
        String blockId = shown == null
                ? ReviewStatus.idOfFirst(subject.holds())
                : shown.block().map(Hold::id).orElse(ReviewStatus.NO_HOLD);
        boolean appealCounts = status.appealWaits()
                || status.appealHoldId().equals(ReviewStatus.idOfFirst(subject.targetHolds()))
                || subject.holds().stream().anyMatch(hold -> hold.id().equals(status.appealHoldId()));
        return new ReviewView(
                review.id(),
                review.open() ? ReviewView.State.OPEN : ReviewView.State.CLOSED,
                review.target().scope(),
                review.target().scope() == BlockTarget.Scope.LINK ? link.shortUrl() : names.of(review.target()),
                subject.target() == null
                        ? link.state()
                        : linkViews.withoutWarnings(subject.target()).state(),
                review.brandId(),
                names.of(BlockTarget.ofBrand(review.brandId())),
                review.openedAt(),
                link,
                shown == null
                        ? List.of()
                        : shown.destinations().map(Destination::url).distinct().toList(),
                reports.stream()
                        .flatMap(report -> report.destinations().stream())
                        .distinct()
                        .filter(url -> !ledToNow.contains(url))
                        .toList(),
                subject.holds().stream()
                        .filter(hold -> hold.id().equals(blockId))
                        .findFirst()
                        .map(ActiveHold::block)
                        .map(names::view)
                        .orElse(null),
                subject.holds().stream().map(hold -> summary(hold, review)).toList(),
                review.reportCount(),
                reports,
                appealCounts ? review.appeal() : null,
                status.appealWaits(),
                review.decision(),
                subject.version(),
                warnings);
    }

    static List<String> destinationsOf(LinkContext context) {
        return KeptReports.shortened(context.destinations().map(Destination::url));
    }

    private List<ReviewView.Report> reports(ReviewSubject subject) {
        Review review = subject.review();
        Map<String, String> shortUrls = subject.links().stream()
                .collect(Collectors.toMap(
                        context -> context.link().key().id(),
                        context -> linkViews.withoutWarnings(context).shortUrl()));
        Function<Instant, List<String>> ledTo = review.reports().stream()
                .filter(report -> report.destinations().isEmpty())
                .map(Review.Report::at)
                .min(Comparator.naturalOrder())
                .map(since -> earlier.of(review.target(), requireNonNull(subject.target()), since))
                .orElse(_ -> List.of());
        return review.reports().stream()
                .map(report -> new ReviewView.Report(
                        report.at(),
                        report.category(),
                        report.details(),
                        report.message(),
                        shortUrls.get(requireNonNullElse(
                                report.linkId(), review.target().id())),
                        report.destinations().isEmpty() ? ledTo.apply(report.at()) : report.destinations()))
                .toList();
    }

    private ReviewView.HoldSummary summary(ActiveHold hold, Review review) {
        return new ReviewView.HoldSummary(
                hold.isBlock() ? hold.id() : null,
                hold.target().scope(),
                names.of(hold.target()),
                hold.hold().reason(),
                hold.target().equals(review.target()));
    }

    /** Clients were promised a link in every review. This one has the state of the campaign or the brand, and no address. */
    private LinkView standIn(ReviewSubject subject) {
        Review review = subject.review();
        LinkContext campaign = subject.target();
        LinkView typical = campaign != null
                ? linkViews.of(campaign)
                : linkViews.of(Link.created(
                        new LinkKey(Domain.SHARED, new Code("any")),
                        review.brandId(),
                        new Creation("", review.openedAt(), null, null, null),
                        LinkSettings.to(new Destination("about:blank"))));
        ObjectNode fields = (ObjectNode) ApiJson.tree(typical);
        return Json.read(fields.put("code", "").put("shortUrl", "").toString(), LinkView.class);
    }
}
