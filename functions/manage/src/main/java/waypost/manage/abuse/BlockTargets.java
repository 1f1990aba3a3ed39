package waypost.manage.abuse;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.http.Problem;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.manage.brand.BrandSearch;
import waypost.manage.link.LinkFinder;
import waypost.management.abuse.BlockTarget;
import waypost.management.api.TextSearch;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.url.HostNames;
import waypost.management.url.Listings;

/** Finds what the operator names in a block. */
public final class BlockTargets {
    private static final PageRequest CANDIDATES = new PageRequest(5000, null);

    private final LinkFinder links;
    private final CampaignRepository campaigns;
    private final BrandRepository brands;
    private final BrandSearch brandSearch;

    public BlockTargets(
            LinkFinder links, CampaignRepository campaigns, BrandRepository brands, BrandSearch brandSearch) {
        this.links = links;
        this.campaigns = campaigns;
        this.brands = brands;
        this.brandSearch = brandSearch;
    }

    BlockTarget require(BlockRequest request) {
        String text = request.target();
        if (request.brand() != null && request.scope() != BlockTarget.Scope.CAMPAIGN) {
            throw Problem.invalid("brand", "give this only with a campaign");
        }
        return switch (request.scope()) {
            case LINK -> BlockTarget.of(links.findPasted("target", text).orElseThrow(() -> Problem.notFound("link")));
            case CAMPAIGN -> BlockTarget.of(campaign(text.strip(), request.brand()));
            case BRAND -> BlockTarget.ofBrand(brand("target", text.strip()).id());
            case HOST -> new BlockTarget(BlockTarget.Scope.HOST, HostNames.require("target", text));
            case PAGE ->
                BlockTarget.of(Listings.ofUrl(text.strip())
                        .orElseThrow(() ->
                                Problem.invalid("target", "give a page's URL, such as https://pages.example/u/42")));
        };
    }

    private Brand brand(String field, String idOrName) {
        return brands.find(idOrName)
                .or(() -> theOneNamed(
                        field,
                        "brand",
                        idOrName,
                        brandSearch.newestFirst(TextSearch.ofWords(idOrName), CANDIDATES),
                        Brand::name))
                .orElseThrow(() -> Problem.notFound("brand"));
    }

    private Campaign campaign(String text, @Nullable String brandName) {
        if (brandName == null) {
            return campaigns
                    .find(text)
                    .or(() -> ofShortLink(text))
                    .orElseThrow(() -> Problem.of(
                            404,
                            "not_found",
                            "There is no such campaign. Give one of its short links, or its name and its brand."));
        }
        Brand brand = brand("brand", brandName.strip());
        return campaigns
                .find(brand, text)
                .or(() -> theOneNamed(
                        "target",
                        "campaign",
                        text,
                        campaigns.search(brand.id(), TextSearch.ofWords(text), CANDIDATES),
                        campaign -> campaign.settings().name()))
                .or(() ->
                        ofShortLink(text).filter(campaign -> campaign.brandId().equals(brand.id())))
                .orElseThrow(() -> Problem.of(404, "not_found", "“" + brand.name() + "” has no such campaign."));
    }

    /** A text without a slash is a name, and is not refused for being no short link. */
    private Optional<Campaign> ofShortLink(String text) {
        return text.contains("/")
                ? links.findPasted("target", text)
                        .map(link -> link.settings().campaignId())
                        .flatMap(campaigns::find)
                : Optional.empty();
    }

    /** A search that was cut short cannot tell whether the name is the only one. */
    private static <T> Optional<T> theOneNamed(
            String field, String noun, String name, Page<T> found, Function<T, String> nameOf) {
        List<T> named = found.items().stream()
                .filter(each -> nameOf.apply(each).equalsIgnoreCase(name))
                .toList();
        if (named.size() > 1 || found.nextCursor() != null) {
            throw Problem.invalid(
                    "ambiguous_name",
                    field,
                    "more than one " + noun + " may have this name, so choose it from the list, or give its id");
        }
        return named.stream().findFirst();
    }
}
