package waypost.management.access;

import java.time.Clock;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;

/** Makes and verifies keys. Nothing is cached, so a revocation holds from the next request. */
public final class ApiKeyRepository {
    private static final Pattern TOKEN = Pattern.compile("wp_([0-9A-Za-z]{16})[0-9A-Za-z]{32}");

    /** A new key, not yet stored, with the one copy of its secret. */
    public record Minted(ApiKey key, String token) {}

    private final Tables tables;
    private final Clock clock;

    public ApiKeyRepository(Tables tables, Clock clock) {
        this.tables = tables;
        this.clock = clock;
    }

    public Minted mint(String brandId, String name, Role role) {
        String token = newToken();
        return new Minted(
                new ApiKey(idOf(token).orElseThrow(), brandId, name, role, Tokens.digest(token), clock.instant(), null),
                token);
    }

    public static String newToken() {
        return "wp_" + Tokens.random(48);
    }

    public Optional<ApiKey> verify(String token) {
        return idOf(token)
                .flatMap(id -> tables.get(ApiKey.storageKey(id)))
                .map(item -> item.read(ApiKey.class))
                .filter(key -> Tokens.same(key.hash(), Tokens.digest(token)) && key.worksAt(clock.instant()));
    }

    private static Optional<String> idOf(String token) {
        Matcher parts = TOKEN.matcher(token);
        return parts.matches() ? Optional.of("key_" + parts.group(1)) : Optional.empty();
    }
}
