package waypost.management.api;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import waypost.core.http.Problem;
import waypost.core.http.Request;
import waypost.core.storage.Secrets;
import waypost.core.storage.Tokens;
import waypost.management.access.Access;
import waypost.management.access.ApiKey;
import waypost.management.access.ApiKeyRepository;
import waypost.management.access.Caller;
import waypost.management.brand.Allowances;
import waypost.management.brand.BrandRepository;

/** Lets a request in: its key, then its role, its brand's suspension and its brand's rate. */
public final class Authorizer {
    private static final String BEARER = "Bearer ";

    private final Secrets secrets;
    private final ApiKeyRepository keys;
    private final BrandRepository brands;
    private final Allowances allowances;

    public Authorizer(Secrets secrets, ApiKeyRepository keys, BrandRepository brands, Allowances allowances) {
        this.secrets = secrets;
        this.keys = keys;
        this.brands = brands;
        this.allowances = allowances;
    }

    /** A request with a key that nobody holds. It is refused, but only after the tables and the secrets were read. */
    public static Request fromStranger(String method, String path) {
        Map<String, String> headers = Map.of("authorization", BEARER + ApiKeyRepository.newToken());
        return new Request(method, path, "", headers, new byte[0], "192.0.2.1");
    }

    Caller admit(Operation operation, Request request) {
        if (operation.access == Access.PUBLIC) {
            return new Caller.Anyone();
        }
        Caller caller = identify(request);
        if (caller instanceof Caller.Member member) {
            admit(operation, member);
        } else if (operation.access != Access.OPERATOR && operation.access != Access.ANY_KEY) {
            throw forbidden("The operator's key opens only /v1/admin routes. Use a key of the brand.");
        }
        return caller;
    }

    private void admit(Operation operation, Caller.Member member) {
        allowances.takeRequest(member.brand());
        if (!operation.access.admits(member.role())) {
            String needed = operation.access == Access.OPERATOR
                    ? "the operator's key"
                    : "a key with the " + operation.access.name().toLowerCase(Locale.ROOT) + " role";
            throw forbidden("This needs " + needed + ".");
        }
        // A suspended brand may still read, stop its links, appeal, and revoke a leaked key.
        boolean harmless = operation.method.equals("GET")
                || operation.method.equals("DELETE")
                || operation.path.endsWith("/deactivate")
                || operation.path.endsWith("/cancel")
                || operation.path.endsWith("/appeal");
        if (member.brand().suspension() != null && !harmless) {
            throw Problem.of(
                    403,
                    "brand_suspended",
                    "The brand is suspended: " + member.brand().suspension());
        }
    }

    private Caller identify(Request request) {
        String token = request.header("authorization")
                .filter(value -> value.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(value -> value.substring(BEARER.length()).strip())
                .orElseThrow(() -> unauthorized("Send an API key as 'Authorization: Bearer KEY'."));
        Optional<ApiKey> key = keys.verify(token);
        if (key.isPresent()) {
            return new Caller.Member(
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
