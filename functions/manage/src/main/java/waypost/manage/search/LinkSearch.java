package waypost.manage.search;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import waypost.core.http.Problem;
import waypost.core.link.LinkContext;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.management.access.ApiKey;
import waypost.management.access.ApiKeyRepository;
import waypost.management.api.ApiJson;
import waypost.management.api.Warning;
import waypost.management.brand.Brand;
import waypost.management.link.LinkView;
import waypost.management.link.LinkViews;
import waypost.management.search.LinkFilter;
import waypost.management.search.LinkNames;
import waypost.management.search.LinkReader;
import waypost.management.search.LinkSelector;

/** Lists and searches a brand's links for the API. An answer is absent while the warehouse is still working on it. */
public final class LinkSearch {
    private static final int MAX_PAGE_BYTES = 2 * 1024 * 1024;
    private static final Warning INCOMPLETE = new Warning(
            "search_incomplete", "Not all of the brand's links have been searched yet. Go on with nextCursor.");

    enum Sort {
        @JsonProperty("created")
        CREATED,
        @JsonProperty("clicks")
        CLICKS
    }

    /**
     * @param q the search as it was typed, since a code's letter case matters
     * @param mayWait whether the caller knows to ask again
     */
    record Asked(LinkFilter filter, Optional<String> q, Optional<String> code, Sort sort, boolean mayWait) {}

    private record Found(Page<LinkContext> page, List<Warning> warnings) {}

    private final LinkSelector selector;
    private final LinkNames names;
    private final WarehouseSearch warehouse;
    private final ClickRanking ranking;
    private final LinkViews views;
    private final ApiKeyRepository keys;

    public LinkSearch(
            LinkSelector selector,
            LinkNames names,
            WarehouseSearch warehouse,
            ClickRanking ranking,
            LinkViews views,
            ApiKeyRepository keys) {
        this.selector = selector;
        this.names = names;
        this.warehouse = warehouse;
        this.ranking = ranking;
        this.views = views;
        this.keys = keys;
    }

    Optional<LinkList> ofBrand(Brand brand, Asked asked, PageRequest request) {
        LinkFilter filter = narrowed(brand, asked, request);
        if (asked.sort() == Sort.CLICKS) {
            return find(brand.id(), filter, new PageRequest(ClickRanking.MAX_RANKED, null), true, _ -> true)
                    .flatMap(found -> ranking.rank(brand.id(), filter, found.page())
                            .map(ranked -> pageOf(ranked, found.warnings(), request)));
        }
        return list(brand.id(), filter, request, asked.mayWait());
    }

    LinkList madeByKey(String keyId, PageRequest request) {
        ApiKey key = keys.find(keyId).orElseThrow(() -> Problem.notFound("key")).value();
        return list(key.brandId(), LinkFilter.madeBy(keyId), request, false).orElseThrow();
    }

    private LinkFilter narrowed(Brand brand, Asked asked, PageRequest request) {
        LinkFilter filter = asked.filter();
        if (asked.code().isPresent()) {
            return filter.among(names.byCode(brand.id(), asked.code().get().strip()));
        }
        // A request with no order is as an earlier release knew it, and finds every link that mentions an id.
        return names.narrow(
                brand.id(),
                filter,
                asked.q().orElse(null),
                asked.mayWait(),
                asked.sort() == Sort.CLICKS ? null : request.cursor());
    }

    private Optional<LinkList> list(String brandId, LinkFilter filter, PageRequest request, boolean mayWait) {
        List<LinkView> shown = new ArrayList<>();
        Predicate<LinkView> fits = withinPageBytes();
        Predicate<LinkContext> show = link -> {
            LinkView view = views.of(link);
            return fits.test(view) && shown.add(view);
        };
        return find(brandId, filter, request, mayWait, show)
                .map(found -> new LinkList(shown, found.page().nextCursor(), found.warnings()));
    }

    private Optional<Found> find(
            String brandId, LinkFilter filter, PageRequest request, boolean mayWait, Predicate<LinkContext> fits) {
        LinkReader direct = selector.reader(brandId, filter, request.cursor());
        WarehouseSearch.Reading reading = warehouse.begin(brandId, filter, direct, !mayWait);
        AtomicBoolean full = new AtomicBoolean();
        Page<LinkContext> page =
                selector.page(brandId, filter, request, filter.isWordScan() ? reading : direct, link -> {
                    full.set(!fits.test(link));
                    return !full.get();
                });
        boolean cutShort = page.nextCursor() != null && page.items().size() < request.limit() && !full.get();
        if (cutShort && mayWait && reading.isAwaited()) {
            return Optional.empty();
        }
        List<Warning> warnings = new ArrayList<>(cutShort ? List.of(INCOMPLETE) : List.of());
        reading.behindSince()
                .ifPresent(time -> warnings.add(new Warning(
                        "search_behind",
                        "Links that were made or edited since " + time.truncatedTo(ChronoUnit.SECONDS)
                                + " may be missing. Search again in a minute.")));
        return Optional.of(new Found(page, warnings));
    }

    private LinkList pageOf(ClickRanking.Ranked ranked, List<Warning> ofSearch, PageRequest request) {
        String cursor = requireNonNullElse(request.cursor(), "r.0");
        if (!cursor.matches("r\\.[0-9]{1,5}")) {
            throw Problem.invalid("cursor", "use the nextCursor that this list gave, unchanged");
        }
        int skipped = Integer.parseInt(cursor.substring(2));
        List<LinkView> shown = ranked.links().stream()
                .skip(skipped)
                .limit(request.limit())
                .map(link -> views.withClicks(link.context(), link.clicks()))
                .takeWhile(withinPageBytes())
                .toList();
        int next = skipped + shown.size();
        return new LinkList(
                shown,
                next < ranked.links().size() ? "r." + next : null,
                Stream.concat(
                                ofSearch.stream().filter(warning -> !warning.equals(INCOMPLETE)),
                                ranked.warnings().stream())
                        .toList());
    }

    private static Predicate<LinkView> withinPageBytes() {
        AtomicLong bytes = new AtomicLong();
        return link -> bytes.addAndGet(ApiJson.write(link).length) <= MAX_PAGE_BYTES;
    }
}
