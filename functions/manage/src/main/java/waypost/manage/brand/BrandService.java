package waypost.manage.brand;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import waypost.core.stop.Hold;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Contention;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Versioned;
import waypost.core.storage.Write;
import waypost.management.access.ApiKey;
import waypost.management.access.ApiKeyRepository;
import waypost.management.access.Role;
import waypost.management.api.Checks;
import waypost.management.api.Patch;
import waypost.management.api.TextSearch;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.management.link.LabelIndex;

/** Lets brands in, changes and suspends them, each change with its audit entry under the key that made it. */
public final class BrandService {
    private final BrandRepository brands;
    private final BrandSearch search;
    private final ApiKeyRepository keys;
    private final StopListReader stops;
    private final AuditLog audit;
    private final Clock clock;

    public BrandService(
            BrandRepository brands,
            BrandSearch search,
            ApiKeyRepository keys,
            StopListReader stops,
            AuditLog audit,
            Clock clock) {
        this.brands = brands;
        this.search = search;
        this.keys = keys;
        this.stops = stops;
        this.audit = audit;
        this.clock = clock;
    }

    /** The answer holds the only copy of the brand's first key. */
    BrandView create(String keyId, BrandRequest request, Supplier<String> id) {
        // Getting the id uses the idempotency key up, so the request is checked first.
        Brand checked = request.toBrand("", clock.instant(), null);
        Brand brand = request.toBrand(id.get(), checked.createdAt(), null);
        ApiKey.Minted first = ApiKey.mint(brand.id(), "First key", Role.ADMIN, clock.instant());
        List<Write> writes =
                List.of(brands.insert(brand), keys.insert(first.key()), LabelIndex.markComplete(brand.id()));
        return Contention.retry(() -> audit.commit(entry(keyId, "brand.created", null, brand), writes)
                        || keys.find(first.key().id()).isPresent()
                ? Optional.of(BrandView.of(brand, Optional.empty(), first.token()))
                : brands.find(brand.id()).map(earlier -> view(earlier).madeEarlier()));
    }

    public Brand require(String id) {
        return brands.require(id);
    }

    public BrandView view(Brand brand) {
        return BrandView.of(brand, stops.current().onBrand(brand.id()), null);
    }

    Page<BrandView> list(TextSearch words, PageRequest page) {
        return search.newestFirst(words, page).map(this::view);
    }

    Brand edit(String keyId, String id, Patch<BrandRequest> patch) {
        return change(
                keyId,
                id,
                "brand.edited",
                brand -> patch.applyTo(BrandRequest.of(brand)).toBrand(id, brand.createdAt(), brand.suspension()));
    }

    Brand suspend(String keyId, String id, String reason) {
        String checked = Checks.text("reason", reason, Hold.MAX_REASON_LENGTH);
        return change(keyId, id, "brand.suspended", brand -> withSuspension(brand, checked));
    }

    Brand resume(String keyId, String id) {
        return change(keyId, id, "brand.resumed", brand -> withSuspension(brand, null));
    }

    private static Brand withSuspension(Brand brand, @Nullable String reason) {
        return BrandRequest.of(brand).toBrand(brand.id(), brand.createdAt(), reason);
    }

    private Brand change(String keyId, String id, String action, UnaryOperator<Brand> change) {
        return Contention.retry(() -> {
            Versioned<Brand> before = brands.requireVersioned(id);
            Brand after = change.apply(before.value());
            return after.equals(before.value())
                    ? Optional.of(after)
                    : audit.attempt(
                            entry(keyId, action, before.value(), after), List.of(brands.replace(before, after)), after);
        });
    }

    private AuditEntry entry(String keyId, String action, @Nullable Brand before, Brand after) {
        return audit.entry(keyId, action, after.id(), after.id(), before == null ? null : view(before), view(after));
    }
}
