package waypost.manage.access;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Reply;
import waypost.manage.brand.BrandView;
import waypost.management.access.Access;
import waypost.management.access.ApiKey;
import waypost.management.access.ApiKeyRepository;
import waypost.management.access.Caller;
import waypost.management.access.Role;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.brand.Brand;
import waypost.management.office.Office;

/** A brand's admins manage its keys. So can the operator, for a brand that has lost or leaked them. */
public final class KeyRoutes {
    private static final int MAX_NAME_LENGTH = 100;
    private static final long MAX_GRACE_SECONDS = Duration.ofDays(7).toSeconds();

    public record KeyRequest(@Nullable String name, Role role) {}

    public record KeyRotation(
            @JsonPropertyDescription("How long the old key goes on working: 0 (the default) to 7 days") @Nullable
            Long graceSeconds) {}

    /** Whose key made a call. The operator's has no brand or role. */
    public record Identity(
            String keyId,
            boolean operator,
            @Nullable Role role,
            @Nullable BrandView brand) {}

    private final Office office;

    private KeyRoutes(Office office) {
        this.office = office;
    }

    public static void addTo(Router router, Office office) {
        KeyRoutes routes = new KeyRoutes(office);
        routes.addTo(router, "/v1/keys", "Key", Access.ADMIN, Call::brand);
        routes.addTo(
                router,
                "/v1/admin/brands/{brandId}/keys",
                "BrandKey",
                Access.OPERATOR,
                call -> office.brands().require(call.path("brandId")));
        router.add(
                Operation.get("/v1/me", "getIdentity", "Say whose key this is", Access.ANY_KEY)
                        .gives(200, Identity.class),
                call -> call.reply(
                        call.caller() instanceof Caller.Member member
                                ? new Identity(member.keyId(), false, member.role(), BrandView.of(member.brand()))
                                : new Identity(call.caller().keyId(), true, null, null)));
    }

    private void addTo(Router router, String path, String noun, Access access, Function<Call, Brand> brand) {
        router.add(
                Operation.post(path, "create" + noun, "Make a key", access)
                        .takes(KeyRequest.class)
                        .gives(201, KeyView.class),
                call -> create(call, brand.apply(call)));
        router.add(
                Operation.get(path, "list" + noun + "s", "List keys, newest first", access)
                        .lists(KeyView.class),
                call -> call.reply(office.tables()
                        .query(call.page(ApiKey.ofBrand(brand.apply(call).id()).reversed()))
                        .map(item -> KeyView.of(item.read(ApiKey.class)))));
        router.add(
                Operation.post(
                                path + "/{id}/rotate",
                                "rotate" + noun,
                                "Replace a key with a new one of the same name and role",
                                access)
                        .takes(KeyRotation.class)
                        .gives(201, KeyView.class),
                call -> rotate(call, brand.apply(call)));
        router.add(
                Operation.delete(path + "/{id}", "revoke" + noun, "Revoke a key, at once", access),
                call -> revoke(call, brand.apply(call)));
    }

    private Reply create(Call call, Brand brand) {
        KeyRequest request = call.body(KeyRequest.class);
        String name = requireNonNullElse(Checks.optionalText("name", request.name(), MAX_NAME_LENGTH), "Unnamed key");
        return reveal(call, ring(call, brand).create(name, request.role()));
    }

    private Reply rotate(Call call, Brand brand) {
        String id = call.id("key");
        long grace = requireNonNullElse(call.body(KeyRotation.class).graceSeconds(), 0L);
        Checks.range("graceSeconds", grace, 0, MAX_GRACE_SECONDS);
        return reveal(call, ring(call, brand).rotate(id, Duration.ofSeconds(grace)));
    }

    private Reply revoke(Call call, Brand brand) {
        ring(call, brand).revoke(call.id("key"));
        return call.done();
    }

    private KeyService ring(Call call, Brand brand) {
        return new KeyService(office, brand.id(), call.caller().keyId());
    }

    private static Reply reveal(Call call, ApiKeyRepository.Minted minted) {
        return call.reply(KeyView.of(minted.key(), minted.token()));
    }
}
