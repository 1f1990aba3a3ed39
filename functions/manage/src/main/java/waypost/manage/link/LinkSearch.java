package waypost.manage.link;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.storage.Item;
import waypost.core.storage.Page;
import waypost.core.storage.Query;
import waypost.management.access.Access;
import waypost.management.access.ApiKey;
import waypost.management.api.ApiJson;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.job.JobLinks;
import waypost.management.link.LinkView;
import waypost.management.office.Office;

/**
 * Lists a brand's links: the single ones newest first, then those that jobs made. Filters are applied while reading,
 * so a call that has read its fill gives what it found, with a cursor to go on from.
 */
final class LinkSearch {
    private static final int MAX_EXAMINED = 20_000;
    private static final int MAX_PAGE_BYTES = 2 * 1024 * 1024;
    private static final int READ_SIZE = 1000;
    private static final Pattern JOB_CURSOR = Pattern.compile("~([0-9]{1,4})~(.+)?");

    /** One read, with the cursor that continues after each of its links. */
    private record Read(
            List<Link> links,
            IntFunction<String> cursorAfter,
            @Nullable String next) {}

    private final Office office;
    private final JobLinks jobLinks;

    private LinkSearch(Office office) {
        this.office = office;
        this.jobLinks = new JobLinks(office.tables(), office.home().objects());
    }

    static void addTo(Router router, Office office) {
        LinkSearch search = new LinkSearch(office);
        router.add(
                LinkFilter.declare(
                        Operation.get("/v1/links", "listLinks", "List and search links, newest first", Access.VIEWER)
                                .lists(LinkView.class)),
                call -> call.reply(search.page(call, call.brand().id(), LinkFilter.of(call, office.shortUrls()))));
        router.add(
                LinkFilter.declare(Operation.get(
                                "/v1/admin/brands/{id}/links",
                                "listBrandLinks",
                                "List and search any brand's links",
                                Access.OPERATOR)
                        .lists(LinkView.class)),
                call -> call.reply(search.page(
                        call,
                        office.brands().require(call.id("brand")).id(),
                        LinkFilter.of(call, office.shortUrls()))));
        router.add(
                Operation.get(
                                "/v1/admin/keys/{id}/links",
                                "listKeyLinks",
                                "List the links that one key made; the audit log has what it changed",
                                Access.OPERATOR)
                        .lists(LinkView.class),
                call -> {
                    ApiKey key = office.tables()
                            .get(ApiKey.storageKey(call.id("key")))
                            .orElseThrow(() -> Problem.notFound("key"))
                            .read(ApiKey.class);
                    return call.reply(
                            search.page(call, key.brandId(), link -> key.id().equals(link.createdBy())));
                });
    }

    private Page<LinkView> page(Call call, String brandId, Predicate<LinkView> filter) {
        Function<Link, LinkContext> contexts = office.links().contexts();
        int limit = call.limit();
        List<LinkView> found = new ArrayList<>();
        String cursor = call.query("cursor").orElse(null);
        int examined = 0;
        long bytes = 0;
        do {
            // Most calls filter nothing out, so the first read is no larger than the page.
            Read read = read(brandId, call.query("campaignId"), cursor, examined == 0 ? limit + 1 : READ_SIZE);
            for (int i = 0; i < read.links().size(); i++) {
                LinkView link = office.links().view(contexts.apply(read.links().get(i)));
                if (filter.test(link)) {
                    bytes += ApiJson.write(link).length;
                    if (found.size() == limit || bytes > MAX_PAGE_BYTES) {
                        return new Page<>(
                                found, i == 0 ? cursor : read.cursorAfter().apply(i - 1));
                    }
                    found.add(link);
                }
            }
            examined += Math.max(read.links().size(), READ_SIZE / 10);
            cursor = read.next();
        } while (cursor != null && examined < MAX_EXAMINED);
        return new Page<>(found, cursor);
    }

    private Read read(String brandId, Optional<String> campaignId, @Nullable String cursor, int size) {
        Matcher amongJobs = JOB_CURSOR.matcher(requireNonNullElse(cursor, ""));
        if (amongJobs.matches()) {
            return readJobs(brandId, campaignId, Integer.parseInt(amongJobs.group(1)), amongJobs.group(2), size);
        }
        Query query = Link.ofBrand(brandId).reversed().limitedTo(size).after(cursor);
        Page<Item> page = office.tables().query(query);
        return new Read(
                page.map(item -> item.read(Link.class)).items(),
                i -> query.cursorAfter(page.items().get(i)),
                requireNonNullElse(page.nextCursor(), jobCursor(0, null)));
    }

    /** Manifests have cursors only between pages, so this one also says how many links to skip. */
    private Read readJobs(String brandId, Optional<String> campaignId, int skip, @Nullable String from, int size) {
        int count = Math.min(skip + size, READ_SIZE);
        Page<Link> page = campaignId
                .map(id -> jobLinks.ofCampaign(brandId, id, count, from))
                .orElseGet(() -> jobLinks.imported(brandId, count, from));
        List<Link> links = page.items().stream().skip(skip).toList();
        return new Read(
                links,
                i -> jobCursor(skip + i + 1, from),
                page.nextCursor() == null ? null : jobCursor(0, page.nextCursor()));
    }

    private static String jobCursor(int skip, @Nullable String from) {
        return "~" + skip + "~" + requireNonNullElse(from, "");
    }
}
