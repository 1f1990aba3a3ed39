package waypost.manage.brand;

import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Tables;
import waypost.management.api.TextSearch;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;

/** Lists brands, newest first, by words of their names, ids and allowed hosts. */
public final class BrandSearch {
    private final Tables tables;

    public BrandSearch(Tables tables) {
        this.tables = tables;
    }

    public Page<Brand> newestFirst(TextSearch search, PageRequest page) {
        return search.page(
                tables,
                BrandRepository.ALL.reversed(),
                page,
                Brand.class,
                brand -> brand.name() + " " + brand.id() + " " + String.join(" ", brand.destinationHosts()));
    }
}
