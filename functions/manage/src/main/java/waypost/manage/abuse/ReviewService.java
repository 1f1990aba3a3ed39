package waypost.manage.abuse;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Parallel;
import waypost.management.abuse.BlockTarget;
import waypost.management.api.TextSearch;
import waypost.management.link.LinkRepository;

/** The operator's queue of what has been reported and appealed. */
public final class ReviewService {
    private static final int AT_ONCE = 16;

    private final ReviewRepository reviews;
    private final ReviewSubjects subjects;
    private final ReviewViews views;
    private final TargetNames names;
    private final LinkRepository links;
    private final Clock clock;

    public ReviewService(
            ReviewRepository reviews,
            ReviewSubjects subjects,
            ReviewViews views,
            TargetNames names,
            LinkRepository links,
            Clock clock) {
        this.reviews = reviews;
        this.subjects = subjects;
        this.views = views;
        this.names = names;
        this.links = links;
        this.clock = clock;
    }

    Review require(String id) {
        return reviews.find(id).orElseThrow(() -> Problem.notFound("review"));
    }

    ReviewView view(Review review) {
        return views.of(subjects.settled(review), List.of());
    }

    /** An appeal that turns out to have ended leaves the page a little shorter. */
    Page<ReviewView> list(ReviewView.State state, TextSearch search, PageRequest request) {
        Page<Review> page = reviews.page(state == ReviewView.State.OPEN, search, this::searchTexts, request);
        return new Page<>(
                Parallel.map(page.items(), AT_ONCE, this::view).stream()
                        .filter(view -> view.state() == state)
                        .toList(),
                page.nextCursor());
    }

    ReviewView open(String keyId, Link link) {
        Review blank = Review.blank(Review.targetOf(link), link.brandId(), link);
        return view(
                subjects.change(blank, keyId, "review.opened", null, review -> review.opened(link, clock.instant())));
    }

    private Function<Review, String> searchTexts(List<Review> batch) {
        Function<BlockTarget, String> name = names.ofAll(batch.stream()
                .flatMap(review -> Stream.of(review.target(), BlockTarget.ofBrand(review.brandId())))
                .toList());
        Map<String, Link> linksById = links
                .findAll(batch.stream()
                        .flatMap(review -> Stream.ofNullable(review.linkId()))
                        .distinct()
                        .map(LinkKey::fromId)
                        .toList())
                .stream()
                .collect(Collectors.toMap(link -> link.key().id(), Function.identity()));
        return review -> Stream.of(
                        Stream.of(
                                review.id(),
                                name.apply(review.target()),
                                name.apply(BlockTarget.ofBrand(review.brandId()))),
                        Stream.ofNullable(review.linkId())
                                .flatMap(id -> Stream.ofNullable(linksById.get(id)))
                                .flatMap(link -> Stream.concat(
                                        Stream.of(names.address(BlockTarget.of(link))),
                                        link.settings().destinations().map(Destination::url))),
                        review.reports().stream().flatMap(this::searchTexts),
                        Stream.ofNullable(review.appeal()).map(Review.Appeal::message),
                        Stream.ofNullable(review.decision()).flatMap(decision -> Stream.ofNullable(decision.reason())))
                .flatMap(Function.identity())
                .collect(Collectors.joining(" "));
    }

    private Stream<String> searchTexts(Review.Report report) {
        return Stream.of(
                        Stream.ofNullable(report.details()),
                        Stream.ofNullable(report.message()),
                        Stream.ofNullable(report.linkId())
                                .map(id -> names.address(new BlockTarget(BlockTarget.Scope.LINK, id))),
                        report.destinations().stream())
                .flatMap(Function.identity());
    }
}
