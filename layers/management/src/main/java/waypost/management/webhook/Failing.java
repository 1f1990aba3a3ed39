package waypost.management.webhook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Optional;
import waypost.core.storage.Tokens;

/**
 * A receiver's run of failed attempts. It is written when the run starts, changes its error or ends, so a receiver that
 * works, or keeps failing in one way, costs no write.
 *
 * @param urlDigest names the address that failed, since another address starts afresh
 */
public record Failing(
        @JsonProperty("since") Instant since,
        @JsonProperty("error") String error,
        @JsonProperty("urlDigest") String urlDigest) {
    public static Failing after(Webhook webhook, Optional<Failing> before, Delivery.Attempt failed) {
        return new Failing(
                before.map(Failing::since).orElse(failed.at()), requireNonNull(failed.error()), digestOf(webhook));
    }

    boolean concerns(Webhook webhook) {
        return urlDigest.equals(digestOf(webhook));
    }

    /** Short, so that a brand's outbox stays within a write unit or two. */
    private static String digestOf(Webhook webhook) {
        return Tokens.digest(webhook.settings().url()).substring(0, 12);
    }
}
