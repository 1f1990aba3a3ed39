package waypost.management.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import javax.crypto.Mac;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Hmac;

/**
 * Signs messages as the Standard Webhooks specification says. After a rotation both secrets sign for a while, so the
 * receiver can change over without missing anything.
 */
public record Signer(
        @JsonProperty("secret") String secret,
        @JsonProperty("previous") @Nullable Retiring previous) {
    private static final String PREFIX = "whsec_";
    private static final int SECRET_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    public record Retiring(
            @JsonProperty("secret") String secret,
            @JsonProperty("until") Instant until) {}

    public static Signer create() {
        return new Signer(newSecret(), null);
    }

    public Signer rotated(Instant oldSecretUntil) {
        return new Signer(newSecret(), new Retiring(secret, oldSecretUntil));
    }

    /** The headers that prove a message. Each attempt has its own time, so that receivers can refuse replays. */
    public Map<String, String> headers(String messageId, Instant now, String body) {
        String timestamp = Long.toString(now.getEpochSecond());
        String signed = messageId + "." + timestamp + "." + body;
        String signatures = sign(secret, signed);
        if (previous != null && now.isBefore(previous.until())) {
            signatures += " " + sign(previous.secret(), signed);
        }
        return Map.of("webhook-id", messageId, "webhook-timestamp", timestamp, "webhook-signature", signatures);
    }

    @Override
    public String toString() {
        return "Signer[secret]";
    }

    private static String sign(String secret, String content) {
        Mac mac = Hmac.withKey(Base64.getDecoder().decode(secret.substring(PREFIX.length())));
        return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(content.getBytes(UTF_8)));
    }

    private static String newSecret() {
        byte[] bytes = new byte[SECRET_BYTES];
        RANDOM.nextBytes(bytes);
        return PREFIX + Base64.getEncoder().encodeToString(bytes);
    }
}
