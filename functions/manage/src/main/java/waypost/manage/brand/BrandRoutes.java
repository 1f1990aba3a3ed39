package waypost.manage.brand;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.stop.Hold;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;
import waypost.management.access.Access;
import waypost.management.access.ApiKeyRepository;
import waypost.management.access.Role;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.audit.AuditEntry;
import waypost.management.brand.Brand;
import waypost.management.office.Office;

/** The operator lets brands in, changes and suspends them; a brand reads itself and changes its own preferences. */
public final class BrandRoutes {
    private static final String BRANDS = "/v1/admin/brands";

    public record Suspension(
            @JsonPropertyDescription("The brand sees this") String reason) {}

    private final Office office;

    private BrandRoutes(Office office) {
        this.office = office;
    }

    public static void addTo(Router router, Office office) {
        BrandRoutes routes = new BrandRoutes(office);
        router.add(
                Operation.post(BRANDS, "createBrand", "Let a brand in", Access.OPERATOR)
                        .takes(BrandRequest.class)
                        .gives(201, BrandView.class),
                routes::create);
        router.add(
                Operation.get(BRANDS, "listBrands", "List brands, newest first", Access.OPERATOR)
                        .lists(BrandView.class),
                call -> call.reply(office.tables()
                        .query(call.page(Brand.all().reversed()))
                        .map(item -> BrandView.of(item.read(Brand.class)))));
        router.add(
                Operation.get(BRANDS + "/{id}", "getBrand", "Read a brand", Access.OPERATOR)
                        .gives(200, BrandView.class),
                call -> call.reply(BrandView.of(office.brands().require(call.id("brand")))));
        router.add(
                Operation.patch(
                                BRANDS + "/{id}",
                                "editBrand",
                                "Change a brand's hosts, limits or preferences",
                                Access.OPERATOR)
                        .takes(BrandRequest.class)
                        .gives(200, BrandView.class),
                call -> routes.edit(call, call.id("brand")));
        router.add(
                Operation.post(
                                BRANDS + "/{id}/suspend",
                                "suspendBrand",
                                "Stop a brand from making or editing anything",
                                Access.OPERATOR)
                        .takes(Suspension.class)
                        .gives(200, BrandView.class),
                call -> routes.suspend(
                        call,
                        "brand.suspended",
                        Checks.text("reason", call.body(Suspension.class).reason(), Hold.MAX_REASON_LENGTH)));
        router.add(
                Operation.post(BRANDS + "/{id}/resume", "resumeBrand", "Lift a brand's suspension", Access.OPERATOR)
                        .gives(200, BrandView.class),
                call -> routes.suspend(call, "brand.resumed", null));
        router.add(
                Operation.get("/v1/brand", "getOwnBrand", "Read the caller's brand", Access.VIEWER)
                        .gives(200, BrandView.class),
                call -> call.reply(BrandView.of(call.brand())));
        router.add(
                Operation.patch(
                                "/v1/brand",
                                "editOwnBrand",
                                "Change the brand's name, zone or default expiry",
                                Access.ADMIN)
                        .takes(
                                BrandRequest.class,
                                "destinationHosts",
                                "appSchemes",
                                "requestsPerMinute",
                                "linksPerMonth")
                        .gives(200, BrandView.class),
                call -> routes.edit(call, call.brand().id()));
    }

    private Reply create(Call call) {
        Brand brand = call.body(BrandRequest.class)
                .toBrand(Tokens.id("brd"), office.clock().instant(), null);
        ApiKeyRepository.Minted first = office.keys().mint(brand.id(), "First key", Role.ADMIN);
        List<Write> writes =
                List.of(new Write.Put(brand.toItem()), new Write.Put(first.key().toItem()));
        office.audit().commit(entry(call, "brand.created", null, brand), writes);
        return call.reply(BrandView.of(brand, first.token()));
    }

    private Reply edit(Call call, String id) {
        return change(
                call,
                id,
                "brand.edited",
                brand -> call.patch(BrandRequest.of(brand), BrandRequest.class)
                        .toBrand(id, brand.createdAt(), brand.suspension()));
    }

    private Reply suspend(Call call, String action, @Nullable String reason) {
        return change(
                call,
                call.id("brand"),
                action,
                brand -> BrandRequest.of(brand).toBrand(brand.id(), brand.createdAt(), reason));
    }

    private Reply change(Call call, String id, String action, UnaryOperator<Brand> change) {
        Brand changed = Contention.retry(() -> {
            Item stored = office.tables().get(Brand.storageKey(id)).orElseThrow(() -> Problem.notFound("brand"));
            Brand before = stored.read(Brand.class);
            Brand after = change.apply(before);
            if (after.equals(before)) {
                return Optional.of(before);
            }
            Write write = Write.after(stored.version(), after.toItem());
            return office.audit().attempt(entry(call, action, before, after), List.of(write), after);
        });
        return call.reply(BrandView.of(changed));
    }

    private AuditEntry entry(Call call, String action, @Nullable Brand before, Brand after) {
        BrandView was = before == null ? null : BrandView.of(before);
        return office.audit().entry(call.caller().keyId(), action, after.id(), after.id(), was, BrandView.of(after));
    }
}
