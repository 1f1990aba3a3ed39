package waypost.manage.link;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import waypost.core.http.Problem;
import waypost.core.link.Link;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.management.access.ApiKey;
import waypost.management.access.ApiKeyRepository;
import waypost.management.api.ApiJson;
import waypost.management.brand.Brand;
import waypost.management.campaign.CampaignRepository;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkView;
import waypost.management.link.LinkViews;
import waypost.management.search.LinkFilter;
import waypost.management.search.LinkSelector;
import waypost.management.url.ShortUrls;

/**
 * Lists a brand's links: the single ones newest first, then those that jobs made. Filters are applied while reading,
 * so a call that has read its fill gives what it found, with a cursor to go on from.
 */
public final class LinkSearch {
    private static final int MAX_PAGE_BYTES = 2 * 1024 * 1024;

    private final LinkRepository links;
    private final LinkSelector selector;
    private final LinkViews linkViews;
    private final ApiKeyRepository keys;
    private final CampaignRepository campaigns;
    private final ShortUrls shortUrls;

    public LinkSearch(
            LinkSelector selector,
            LinkRepository links,
            LinkViews linkViews,
            ApiKeyRepository keys,
            CampaignRepository campaigns,
            ShortUrls shortUrls) {
        this.campaigns = campaigns;
        this.shortUrls = shortUrls;
        this.links = links;
        this.selector = selector;
        this.linkViews = linkViews;
        this.keys = keys;
    }

    /** {@code text} is the search as it was typed, since a code's letter case matters. */
    Page<LinkView> ofBrand(Brand brand, LinkFilter filter, Optional<String> text, PageRequest request) {
        LinkFilter narrowed = text.filter(_ -> filter.words().size() == 1 && request.cursor() == null)
                .flatMap(typed -> filter.campaignId().flatMap(id -> personalLink(brand, id, typed)))
                .map(link -> filter.naming(List.of(link.key())))
                .orElse(filter);
        return page(brand.id(), narrowed, request);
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
        return page(key.brandId(), LinkFilter.madeBy(keyId), request);
    }

    private Page<LinkView> page(String brandId, LinkFilter filter, PageRequest request) {
        AtomicLong bytes = new AtomicLong();
        return selector.page(brandId, filter, request, selector.reader(brandId, filter, request.cursor()),
                link -> bytes.addAndGet(ApiJson.write(linkViews.of(link)).length) <= MAX_PAGE_BYTES).map(linkViews::of);
    }
}
