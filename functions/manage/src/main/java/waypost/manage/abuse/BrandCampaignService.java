package waypost.manage.abuse;

import waypost.core.campaign.Campaign;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Parallel;
import waypost.management.api.TextSearch;
import waypost.management.brand.BrandRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignView;
import waypost.management.campaign.CampaignViews;

/** Shows the operator a brand's campaigns, so that one can be chosen by its name. */
public final class BrandCampaignService {
    private static final int AT_ONCE = 16;

    private final BrandRepository brands;
    private final CampaignRepository campaigns;
    private final CampaignViews views;

    public BrandCampaignService(BrandRepository brands, CampaignRepository campaigns, CampaignViews views) {
        this.brands = brands;
        this.campaigns = campaigns;
        this.views = views;
    }

    Page<CampaignView> list(String brandId, TextSearch search, PageRequest request) {
        Page<Campaign> page = campaigns.search(brands.require(brandId).id(), search, request);
        return new Page<>(Parallel.map(page.items(), AT_ONCE, views::of), page.nextCursor());
    }
}
