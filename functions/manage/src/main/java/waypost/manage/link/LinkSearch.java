package waypost.manage.link;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkState;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.manage.job.JobLinks;
import waypost.management.access.ApiKey;
import waypost.management.access.ApiKeyRepository;
import waypost.management.api.ApiJson;
import waypost.management.brand.Brand;
import waypost.management.campaign.CampaignRepository;
import waypost.management.link.LinkPage;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkView;
import waypost.management.link.LinkViews;
import waypost.management.url.ShortUrls;

/**
 * Lists a brand's links: the single ones newest first, then those that jobs made. Filters are applied while reading,
 * so a call that has read its fill gives what it found, with a cursor to go on from.
 */
public final class LinkSearch {
    private static final int MAX_EXAMINED = 20_000;
    private static final int MAX_PAGE_BYTES = 2 * 1024 * 1024;
    private static final int READ_SIZE = 1000;
    private static final Pattern JOB_CURSOR = Pattern.compile("~([0-9]{1,4})~(.+)?");

    private final LinkRepository links;
    private final JobLinks jobLinks;
    private final LinkViews linkViews;
    private final ApiKeyRepository keys;
    private final CampaignRepository campaigns;
    private final ShortUrls shortUrls;

    public LinkSearch(
            LinkRepository links,
            JobLinks jobLinks,
            LinkViews linkViews,
            ApiKeyRepository keys,
            CampaignRepository campaigns,
            ShortUrls shortUrls) {
        this.campaigns = campaigns;
        this.shortUrls = shortUrls;
        this.links = links;
        this.jobLinks = jobLinks;
        this.linkViews = linkViews;
        this.keys = keys;
    }

    /** {@code text} is the search as it was typed, since a code's letter case matters. */
    Page<LinkView> ofBrand(Brand brand, LinkFilter filter, Optional<String> text, PageRequest request) {
        // A deleted link has given up its id, so only a search finds it.
        if (filter.externalId().isPresent() && !filter.state().equals(Optional.of(LinkState.DELETED))) {
            return only(links.findByExternalId(brand.id(), filter.externalId().get()).stream(), filter);
        }
        return text.filter(_ -> filter.words().size() == 1 && request.cursor() == null)
                .flatMap(typed -> filter.campaignId().flatMap(id -> personalLink(brand, id, typed)))
                .map(link -> only(Stream.of(link), filter.withoutWords()))
                .orElseGet(() -> page(brand.id(), filter.campaignId(), filter, request));
    }

    private Page<LinkView> only(Stream<Link> found, LinkFilter filter) {
        return new Page<>(found.map(linkViews::of).filter(filter).toList(), null);
    }

    /** A job's codes are random, so a text that is one means that link alone, and millions need not be searched. */
    private Optional<Link> personalLink(Brand brand, String campaignId, String text) {
        return campaigns
                .find(brand, campaignId)
                .flatMap(campaign -> shortUrls.linkOrCode(text, campaign.domain()))
                .flatMap(links::find)
                .filter(link -> link.creation().jobId() != null
                        && campaignId.equals(link.settings().campaignId()));
    }

    Page<LinkView> madeByKey(String keyId, PageRequest request) {
        ApiKey key = keys.find(keyId).orElseThrow(() -> Problem.notFound("key")).value();
        return page(key.brandId(), Optional.empty(), link -> keyId.equals(link.createdBy()), request);
    }

    private Page<LinkView> page(
            String brandId, Optional<String> campaignId, Predicate<LinkView> filter, PageRequest request) {
        Function<Link, LinkContext> contexts = linkViews.contexts();
        int limit = request.limit();
        List<LinkView> found = new ArrayList<>();
        String cursor = request.cursor();
        int examined = 0;
        long bytes = 0;
        do {
            // Most calls filter nothing out, so the first read is no larger than the page.
            LinkPage read = read(brandId, campaignId, cursor, examined == 0 ? limit + 1 : READ_SIZE);
            for (int i = 0; i < read.links().size(); i++) {
                LinkContext context = contexts.apply(read.links().get(i));
                if (filter.test(linkViews.withoutWarnings(context))) {
                    LinkView link = linkViews.of(context);
                    bytes += ApiJson.write(link).length;
                    if (found.size() == limit || bytes > MAX_PAGE_BYTES) {
                        return new Page<>(
                                found, i == 0 ? cursor : read.cursorAfter().apply(i - 1));
                    }
                    found.add(link);
                }
            }
            examined += Math.max(read.links().size(), READ_SIZE / 10);
            cursor = read.nextCursor();
        } while (cursor != null && examined < MAX_EXAMINED);
        return new Page<>(found, cursor);
    }

    private LinkPage read(String brandId, Optional<String> campaignId, @Nullable String cursor, int size) {
        Matcher amongJobs = JOB_CURSOR.matcher(requireNonNullElse(cursor, ""));
        if (amongJobs.matches()) {
            return readJobs(brandId, campaignId, Integer.parseInt(amongJobs.group(1)), amongJobs.group(2), size);
        }
        LinkPage singles = links.newestSinglesOf(brandId, new PageRequest(size, cursor));
        return new LinkPage(
                singles.links(), singles.cursorAfter(), requireNonNullElse(singles.nextCursor(), jobCursor(0, null)));
    }

    /** Manifests have cursors only between pages, so this one also says how many links to skip. */
    private LinkPage readJobs(String brandId, Optional<String> campaignId, int skip, @Nullable String from, int size) {
        PageRequest request = new PageRequest(Math.min(skip + size, READ_SIZE), from);
        Page<Link> page = campaignId
                .map(id -> jobLinks.ofCampaign(brandId, id, request))
                .orElseGet(() -> jobLinks.imported(brandId, request));

        return new LinkPage(
                page.items().stream().skip(skip).toList(),
                i -> jobCursor(skip + i + 1, from),
                page.nextCursor() == null ? null : jobCursor(0, page.nextCursor()));
    }

    private static String jobCursor(int skip, @Nullable String from) {
        return "~" + skip + "~" + requireNonNullElse(from, "");
    }
}
