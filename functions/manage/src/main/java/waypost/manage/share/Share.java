package waypost.manage.share;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Stored;
import waypost.core.storage.Tokens;
import waypost.management.access.Grant;

/**
 * A report that anyone with its token can read. As with an API key, the token is the id's random part, which finds the
 * item with one read, and then a secret.
 *
 * @param name the subject's short URL or name when the share was made
 * @param secret kept as it is, so that the address can be copied again
 * @param folders those of the grant that made it, outside which it shows nothing; null for the whole brand
 */
record Share(
        @JsonProperty("id") String id,
        @JsonProperty("brandId") String brandId,
        @JsonProperty("subject") ShareSubject subject,
        @JsonProperty("name") String name,
        @JsonProperty("secret") String secret,
        @JsonProperty("createdAt") Instant createdAt,
        @JsonProperty("createdBy") String createdBy,
        @JsonProperty("expiresAt") @Nullable Instant expiresAt,
        @JsonProperty("endedAt") @Nullable Instant endedAt,

        @JsonProperty("folders") @JsonSetter(nulls = Nulls.SET) @Nullable
        List<String> folders)
        implements Stored {
    static final String ID_KIND = "shr";

    /** 190 bits. */
    private static final int SECRET_LENGTH = 32;

    private static final Pattern TOKEN = Pattern.compile("[0-9A-Za-z]{48}");

    static String newSecret() {
        return Tokens.random(SECRET_LENGTH);
    }

    static Optional<String> idOf(String token) {
        return TOKEN.matcher(token).matches()
                ? Optional.of(ID_KIND + "_" + token.substring(0, token.length() - SECRET_LENGTH))
                : Optional.empty();
    }

    String token() {
        return id.substring(ID_KIND.length() + 1) + secret;
    }

    boolean worksAt(Instant now) {
        return endedAt == null && (expiresAt == null || now.isBefore(expiresAt));
    }

    /** Null stands for no folder. */
    boolean coversFolder(@Nullable String folder) {
        return Grant.isAmong(folder, folders);
    }

    Optional<Instant> stopsAt() {
        return Optional.ofNullable(endedAt != null ? endedAt : expiresAt);
    }

    Share ended(Instant now) {
        return new Share(id, brandId, subject, name, secret, createdAt, createdBy, expiresAt, now, folders);
    }

    @Override
    public String toString() {
        return id;
    }
}
