package waypost.management.api;

import java.time.Clock;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import waypost.core.http.Problem;
import waypost.core.http.Request;
import waypost.core.storage.Secrets;
import waypost.core.storage.Tokens;
import waypost.core.storage.Versioned;
import waypost.management.access.Access;
import waypost.management.access.Actor;
import waypost.management.access.ApiKey;
import waypost.management.access.ApiKeyRepository;
import waypost.management.access.Caller;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.management.brand.RateLimiter;

/** Lets a request in: its key, then its role, its brand's suspension and its brand's rate. */
public final class Authorizer {
    private static final String BEARER = "Bearer ";

    private final Secrets secrets;
    private final ApiKeyRepository keys;
    private final BrandRepository brands;
    private final RateLimiter rates;
    private final Clock clock;

    public Authorizer(Secrets secrets, ApiKeyRepository keys, BrandRepository brands, RateLimiter rates, Clock clock) {
        this.secrets = secrets;
        this.keys = keys;
        this.brands = brands;
        this.rates = rates;
        this.clock = clock;
    }

    /** A request with a key that nobody holds. It is refused, but only after the tables and the secrets were read. */
    public static Request withUnknownKey(String method, String path) {
        Map<String, String> headers = Map.of("authorization", BEARER + ApiKey.newToken());
        return new Request(method, path, "", headers, new byte[0], "192.0.2.1");
    }

    Caller admit(Operation operation, Request request) {
        if (operation.access() == Access.PUBLIC) {
            return new Caller.Anyone();
        }
        Caller caller = identify(request);
        if (caller instanceof Actor actor) {
            admit(operation, actor);
        } else if (operation.access() != Access.OPERATOR && operation.access() != Access.ANY_KEY) {
            throw forbidden("The operator's key opens only /v1/admin routes. Use a key of the brand.");
        }
        return caller;
    }

    private void admit(Operation operation, Actor actor) {
        rates.take(actor.brand());
        if (!operation.access().admits(actor.role())) {
            String needed = operation.access() == Access.OPERATOR
                    ? "the operator's key"
                    : "a key with the " + operation.access().name().toLowerCase(Locale.ROOT) + " role";
            throw forbidden("This needs " + needed + ".");
        }

        if (!operation.isAllowedWhileSuspended()) {
            refuseIfSuspended(actor.brand());
        }
    }

    /** For a route that a suspended brand may use only in part. */
    public static void refuseIfSuspended(Brand brand) {
        if (brand.suspension() != null) {
            throw Problem.of(403, "brand_suspended", "The brand is suspended: " + brand.suspension());
        }
    }

    private Caller identify(Request request) {
        String token = request.header("authorization")
                .filter(value -> value.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(value -> value.substring(BEARER.length()).strip())
                .orElseThrow(() -> unauthorized("Send an API key as 'Authorization: Bearer KEY'."));
        Optional<ApiKey> key = ApiKey.idOf(token)
                .flatMap(keys::find)
                .map(Versioned::value)
                .filter(found -> found.accepts(token, clock.instant()));
        if (key.isPresent()) {
            return new Actor(
                    key.get().id(), key.get().role(), brands.require(key.get().brandId()));
        }
        if (secrets.get(Secrets.Name.OPERATOR_KEY)
                .filter(secret -> !secret.isBlank() && Tokens.same(secret.strip(), token))
                .isPresent()) {
            return new Caller.Operator();
        }
        throw unauthorized("The API key is unknown, revoked or expired.");
    }

    private static Problem unauthorized(String detail) {
        return Problem.of(401, "unauthorized", detail);
    }

    private static Problem forbidden(String detail) {
        return Problem.of(403, "forbidden", detail);
    }
}
