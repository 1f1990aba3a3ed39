package waypost.manage.brands;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.api.Access;
import waypost.api.Call;
import waypost.api.Caller;
import waypost.api.Checks;
import waypost.api.Operation;
import waypost.api.Router;
import waypost.brand.ApiKey;
import waypost.brand.ApiKeys;
import waypost.brand.Brand;
import waypost.brand.Role;
import waypost.http.Problem;
import waypost.http.Reply;
import waypost.office.Office;
import waypost.storage.Contention;
import waypost.storage.Item;
import waypost.storage.Write;

/** A brand's admins manage its keys. So can the operator, for a brand that has lost or leaked them. */
public final class KeyRoutes {
    private static final int MAX_WORKING_KEYS = 100;
    private static final int MAX_NAME_LENGTH = 100;
    private static final long MAX_GRACE_SECONDS = Duration.ofDays(7).toSeconds();

    public record KeyRequest(@Nullable String name, Role role) {}

    public record Rotation(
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
                        .takes(Rotation.class)
                        .gives(201, KeyView.class),
                call -> rotate(call, brand.apply(call)));
        router.add(
                Operation.delete(path + "/{id}", "revoke" + noun, "Revoke a key, at once", access),
                call -> revoke(call, brand.apply(call)));
    }

    private Reply create(Call call, Brand brand) {
        KeyRequest request = call.body(KeyRequest.class);
        String name = requireNonNullElse(Checks.optionalText("name", request.name(), MAX_NAME_LENGTH), "Unnamed key");
        if (workingKeys(brand).count() >= MAX_WORKING_KEYS) {
            throw Problem.conflict(
                    "too_many_keys", "A brand may have " + MAX_WORKING_KEYS + " working keys. Revoke one first.");
        }
        ApiKeys.Minted minted = office.keys().mint(brand.id(), name, request.role());
        commit(
                call,
                "key.created",
                null,
                minted.key(),
                List.of(new Write.Put(minted.key().toItem())));
        return call.reply(KeyView.of(minted.key(), minted.token()));
    }

    private Reply rotate(Call call, Brand brand) {
        return Contention.retry(() -> {
            Item stored = require(call, brand);
            long grace = Checks.range(
                    "graceSeconds",
                    requireNonNullElse(call.body(Rotation.class).graceSeconds(), 0L),
                    0,
                    MAX_GRACE_SECONDS);
            ApiKey old = stored.read(ApiKey.class);
            if (old.expiresAt() != null) {
                throw Problem.conflict("key_ended", "This key has already been rotated or revoked. Make a new one.");
            }
            ApiKeys.Minted minted = office.keys().mint(brand.id(), old.name(), old.role());
            Item ended =
                    old.endingAt(office.clock().instant().plusSeconds(grace)).toItem();
            boolean done = commit(
                    call,
                    "key.rotated",
                    old,
                    minted.key(),
                    List.of(
                            Write.after(stored.version(), ended),
                            new Write.Put(minted.key().toItem())));
            return done ? Optional.of(call.reply(KeyView.of(minted.key(), minted.token()))) : Optional.empty();
        });
    }

    private Reply revoke(Call call, Brand brand) {
        return Contention.retry(() -> {
            Item stored = require(call, brand);
            ApiKey key = stored.read(ApiKey.class);
            ApiKey ended = key.endingAt(office.clock().instant());
            boolean done = ended.equals(key)
                    || commit(call, "key.revoked", key, ended, List.of(Write.after(stored.version(), ended.toItem())));
            return done ? Optional.of(call.done()) : Optional.empty();
        });
    }

    private Stream<ApiKey> workingKeys(Brand brand) {
        return office.tables()
                .queryAll(ApiKey.ofBrand(brand.id()))
                .map(item -> item.read(ApiKey.class))
                .filter(key -> key.worksAt(office.clock().instant()));
    }

    private Item require(Call call, Brand brand) {
        return office.tables()
                .get(ApiKey.storageKey(call.id("key")))
                .filter(item -> item.read(ApiKey.class).brandId().equals(brand.id()))
                .orElseThrow(() -> Problem.notFound("key"));
    }

    private boolean commit(Call call, String action, @Nullable ApiKey before, ApiKey after, List<Write> writes) {
        String subject = (before == null ? after : before).id();
        return office.audit()
                .commit(
                        office.audit()
                                .entry(
                                        call.caller().keyId(),
                                        action,
                                        after.brandId(),
                                        subject,
                                        before == null ? null : KeyView.of(before),
                                        KeyView.of(after)),
                        writes);
    }
}
