package waypost.manage.search;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.clicks.warehouse.WarehouseQuestion;
import waypost.core.http.Percent;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.core.link.Link;
import waypost.core.storage.Packed;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Query;
import waypost.core.storage.Tokens;
import waypost.manage.report.WarehouseAsker;
import waypost.manage.report.WarehouseClicks;
import waypost.management.audit.AuditLog;
import waypost.management.job.JobList;
import waypost.management.job.JobRepository;
import waypost.management.link.LinkPage;
import waypost.management.link.LinkRepository;
import waypost.management.search.LinkFilter;
import waypost.management.search.LinkReader;
import waypost.management.search.LinkSelector;
import waypost.management.search.WordQuestion;

/** Carries a word search on in the warehouse, once the brand has more links than a request should read. */
public final class WarehouseSearch {
    private static final int MAX_SCANNED = 5000;

    /** Each waits for some seconds, and the API has 29. */
    private static final int MAX_ASKS = 3;

    /** Other filters can pass over one answer's candidates after another. After this long, no more is waited for. */
    private static final Duration ASKING_TIME = Duration.ofSeconds(15);

    private static final String CURSOR = "w.";

    /**
     * @param underLabel whether the links that were read directly were a label's, and not the brand's single links
     * @param scannedTo the place in the brand's list down to which they were read; none if all were
     * @param after which of the warehouse's answers this is in
     * @param last the last candidate that has been passed
     */
    record Position(
            boolean underLabel,
            @Nullable String scannedTo,
            @Nullable String after,
            @Nullable String last) {
        static Position decode(String cursor) {
            List<String> parts =
                    List.of(Percent.decode(cursor.substring(CURSOR.length())).split("\n", -1));
            if (parts.size() != 4) {
                throw Problem.invalid("cursor", "use the nextCursor that this list gave, unchanged");
            }
            return new Position(
                    !parts.get(0).isEmpty(), orNull(parts.get(1)), orNull(parts.get(2)), orNull(parts.get(3)));
        }

        String encode() {
            return CURSOR
                    + Percent.encodeComponent(Stream.of(underLabel ? "l" : null, scannedTo, after, last)
                            .map(part -> requireNonNullElse(part, ""))
                            .collect(Collectors.joining("\n")));
        }

        Position movedTo(@Nullable String newAfter, @Nullable String newLast) {
            return new Position(underLabel, scannedTo, newAfter, newLast);
        }

        private static @Nullable String orNull(String part) {
            return part.isEmpty() ? null : part;
        }
    }

    private final WarehouseAsker warehouse;
    private final LinkRepository links;
    private final JobRepository jobs;
    private final AuditLog audit;
    private final Clock clock;

    public WarehouseSearch(
            WarehouseAsker warehouse, LinkRepository links, JobRepository jobs, AuditLog audit, Clock clock) {
        this.warehouse = warehouse;
        this.links = links;
        this.jobs = jobs;
        this.audit = audit;
        this.clock = clock;
    }

    /** @param patient whether to wait as long as a request can, for a caller who will not ask again */
    Reading begin(String brandId, LinkFilter filter, LinkReader scan, boolean patient) {
        return new Reading(brandId, filter, scan, patient ? MAX_ASKS : 1);
    }

    /** One request's reading. Without an answer from the warehouse, a scan goes on as a scan. */
    final class Reading implements LinkReader {
        private final String brandId;
        private final LinkFilter filter;
        private final LinkReader scan;
        private final int asks;
        private final Map<Optional<String>, WarehouseAsker.Outcome> outcomes = new HashMap<>();
        private final Instant deadline = clock.instant().plus(ASKING_TIME);
        private int scanned;
        private @Nullable String scannedTo;

        private Reading(String brandId, LinkFilter filter, LinkReader scan, int asks) {
            this.brandId = brandId;
            this.filter = filter;
            this.scan = scan;
            this.asks = asks;
        }

        @Override
        public LinkPage read(PageRequest request) {
            String cursor = request.cursor();
            if (cursor != null && cursor.startsWith(CURSOR)) {
                return goOn(Position.decode(cursor), request.limit());
            }
            return handOver(cursor)
                    .filter(position -> !outcomeAt(position).isOld())
                    .map(position -> goOn(position, request.limit()))
                    .orElseGet(() -> scan(request));
        }

        /** Whether asking again would bring the warehouse's answer. */
        boolean isAwaited() {
            return outcomes.values().stream()
                    .anyMatch(outcome -> outcome.standing() == WarehouseAsker.Standing.AWAITED);
        }

        /** The time of an answer that was used although links have changed since. */
        Optional<Instant> behindSince() {
            return outcomes.values().stream()
                    .filter(outcome -> outcome.standing() == WarehouseAsker.Standing.RECENT)
                    .map(outcome -> requireNonNull(outcome.answer()).asOf())
                    .min(Comparator.naturalOrder());
        }

        private LinkPage scan(PageRequest request) {
            LinkPage page = scan.read(request);
            scanned += page.links().size();
            if (!page.links().isEmpty()) {
                Link last = page.links().getLast();
                scannedTo = placeOf(last);
            }
            return page;
        }

        /** The warehouse has imported links in another order than their manifests, so it gives all of them or none. */
        private Optional<Position> handOver(@Nullable String cursor) {
            if (cursor == null || !outcomes.isEmpty()) {
                return Optional.empty();
            }
            // A position under a label takes that for the tag, if the filter has one.
            if (LinkSelector.isInFolders(cursor) && filter.tag().isPresent()) {
                return Optional.empty();
            }
            if (cursor.equals(LinkSelector.START_OF_JOBS)) {
                return imported() > MAX_SCANNED ? Optional.of(new Position(false, null, null, null)) : Optional.empty();
            }
            return scanned >= MAX_SCANNED && LinkSelector.isInTimeOrder(cursor)
                    ? Optional.of(new Position(LinkSelector.isUnderLabel(cursor), scannedTo, null, null))
                    : Optional.empty();
        }

        private WarehouseAsker.Outcome outcomeAt(Position at) {
            return outcomes.computeIfAbsent(
                    Optional.ofNullable(at.after()),
                    _ -> outcomes.isEmpty() || hasTime()
                            ? ask(at)
                            : new WarehouseAsker.Outcome(null, WarehouseAsker.Standing.AWAITED));
        }

        private boolean hasTime() {
            return clock.instant().isBefore(deadline);
        }

        /** Until the answer is there, the page is empty and the cursor stays. */
        private LinkPage goOn(Position at, int limit) {
            WarehouseAsker.Outcome outcome = outcomeAt(at);
            // What an earlier answer has found for this request is not thrown away.
            if (outcome.standing() == WarehouseAsker.Standing.AWAITED || (outcome.isOld() && outcomes.size() > 1)) {
                return new LinkPage(List.of(), _ -> at.encode(), at.encode());
            } else if (outcome.isOld()) {
                throw Problem.unavailable(
                        "The warehouse's query failed, or the brand's allowance is used up. Begin the search again.");
            }
            WordQuestion.Candidates all =
                    requireNonNull(outcome.answer()).result().unpack(WordQuestion.Candidates.class);
            List<String> left = all.places().stream()
                    .filter(place -> at.last() == null || Query.compare(place, at.last()) < 0)
                    .toList();
            List<String> places = left.subList(0, Math.min(limit, left.size()));
            IntFunction<String> cursorAfter =
                    i -> at.movedTo(at.after(), places.get(i)).encode();
            String next = places.size() < left.size()
                    ? cursorAfter.apply(places.size() - 1)
                    : all.hasMore() ? at.movedTo(all.places().getLast(), null).encode() : null;
            List<Link> found = links.findAll(
                    places.stream().map(WordQuestion.Candidates::linkAt).toList());
            return new LinkPage(found, cursorAfter, next).only(link -> isUnread(link, at));
        }

        private boolean isUnread(Link link, Position at) {
            boolean pastScan = at.scannedTo() != null && Query.compare(placeOf(link), at.scannedTo()) < 0;
            boolean byJob = link.creation().jobId() != null;
            boolean inherits = filter.tag().isEmpty() && link.settings().folder() == null;
            // A link of a campaign's file is listed only under a label of its own.
            if (byJob && link.settings().campaignId() != null) {
                return at.underLabel() && !inherits && pastScan;
            }
            return pastScan || (at.underLabel() ? inherits : byJob);
        }

        private WarehouseAsker.Outcome ask(Position at) {
            WordQuestion asked = new WordQuestion(brandId, filter.words(), at.after());
            WarehouseQuestion question = new WarehouseQuestion(
                    "words#" + brandId + "#" + Tokens.digest(Json.write(asked)),
                    Map.of(
                            "edits", WarehouseClicks.lastChange(audit, brandId),
                            "imported", Long.toString(imported()),
                            "newest", newestPlace()),
                    clock.instant(),
                    Packed.of(asked));
            WarehouseAsker.Outcome outcome = warehouse.askAboutLinks(WordQuestion.TASK, question, brandId);
            for (int i = 1; i < asks && hasTime() && outcome.standing() == WarehouseAsker.Standing.AWAITED; i++) {
                outcome = warehouse.askAboutLinks(WordQuestion.TASK, question, brandId);
            }
            return outcome;
        }

        private String newestPlace() {
            return links.lists().newestSinglesOf(brandId, new PageRequest(1, null)).links().stream()
                    .map(WarehouseSearch::placeOf)
                    .collect(Collectors.joining());
        }

        private long imported() {
            return jobs.all(JobList.imports(brandId))
                    .mapToLong(job -> job.progress().created())
                    .sum();
        }
    }

    private static String placeOf(Link link) {
        return Link.placeInList(link.creation().at(), link.key());
    }
}
