package waypost.management.access;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Stored;
import waypost.core.storage.Tokens;

/**
 * A brand's key. Only its hash is kept; the key has 190 random bits, so a fast hash is enough.
 *
 * @param expiresAt when it stops working, after a revocation or a rotation
 * @param revoked whether it was ended at once, which then holds whatever the clock says
 */
public record ApiKey(
        @JsonProperty("id") String id,
        @JsonProperty("brandId") String brandId,
        @JsonProperty("name") String name,
        @JsonProperty("role") Role role,
        @JsonProperty("hash") String hash,
        @JsonProperty("createdAt") Instant createdAt,
        @JsonProperty("expiresAt") @Nullable Instant expiresAt,
        @JsonProperty("revoked") boolean revoked)
        implements Stored {
    private static final Pattern TOKEN = Pattern.compile("wp_([0-9A-Za-z]{16})[0-9A-Za-z]{32}");

    /** A new key, not yet stored, with the one copy of its secret. */
    public record Minted(ApiKey key, String token) {}

    public static Minted mint(String brandId, String name, Role role, Instant now) {
        return mint(Tokens.id("key"), brandId, name, role, now);
    }

    /** A key's id is the start of its token. */
    public static Minted mint(String id, String brandId, String name, Role role, Instant now) {
        String token = "wp_" + id.substring("key_".length()) + Tokens.random(32);
        return new Minted(
                new ApiKey(idOf(token).orElseThrow(), brandId, name, role, Tokens.digest(token), now, null, false),
                token);
    }

    public static String newToken() {
        return "wp_" + Tokens.random(48);
    }

    /** The id of the key that a token claims to be. */
    public static Optional<String> idOf(String token) {
        Matcher parts = TOKEN.matcher(token);
        return parts.matches() ? Optional.of("key_" + parts.group(1)) : Optional.empty();
    }

    public boolean accepts(String token, Instant now) {
        return Tokens.same(hash, Tokens.digest(token)) && worksAt(now);
    }

    public boolean worksAt(Instant time) {
        return !revoked && (expiresAt == null || time.isBefore(expiresAt));
    }

    /** Ends the key's life after a grace period, which may be zero, unless it ends sooner already. */
    public ApiKey ending(Instant now, Duration grace) {
        Instant end = now.plus(grace);
        return worksAt(end) ? new ApiKey(id, brandId, name, role, hash, createdAt, end, grace.isZero()) : this;
    }
}
