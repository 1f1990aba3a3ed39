package waypost.clicks.log;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import waypost.core.link.LinkKey;
import waypost.core.storage.Stored;

/**
 * One line of the click log. A request may have several lines: one from each edge log, and more where an edge log
 * repeats itself or a batch is retried. They share a {@code requestId}.
 *
 * @param fmt the format version
 * @param atMs when the edge answered, in epoch milliseconds
 * @param shard on a real-time line, the stream's shard
 * @param sequence on a real-time line, its number in that shard. A retry keeps it, and a repeated line gets another
 * @param linkId as {@link LinkKey#id} gives it
 * @param jobId the job that made the link
 * @param bot why this is no click, if it is none
 * @param rules the version of the bot rules that classed it
 * @param visitor a hash of address and agent, under a key that changes with the brand's calendar day
 * @param network a hash of the address alone, under the same key
 * @param referrer the referring page's host
 * @param channel {@code qr} for a scan of a tracked QR code, and null for a link
 * @param routingRule the rule that matched, counted from 1
 * @param utmSource like the other UTM values, as it stood in the address at which the viewer arrived
 */
public record Click(
        @JsonProperty("fmt") int fmt,
        @JsonProperty("request_id") String requestId,
        @JsonProperty("at_ms") long atMs,
        @JsonProperty("shard") @Nullable String shard,
        @JsonProperty("sequence") @Nullable String sequence,
        @JsonProperty("brand_id") String brandId,
        @JsonProperty("link_id") String linkId,
        @JsonProperty("campaign_id") @Nullable String campaignId,
        @JsonProperty("job_id") @Nullable String jobId,
        @JsonProperty("method") String method,
        @JsonProperty("status") int status,
        @JsonProperty("bot") @Nullable String bot,
        @JsonProperty("rules") int rules,
        @JsonProperty("visitor") String visitor,
        @JsonProperty("network") String network,
        @JsonProperty("asn") @Nullable Long asn,
        @JsonProperty("agent") String agent,
        @JsonProperty("device") String device,
        @JsonProperty("os") String os,
        @JsonProperty("browser") String browser,
        @JsonProperty("country") @Nullable String country,
        @JsonProperty("city") @Nullable String city,
        @JsonProperty("referrer") @Nullable String referrer,
        @JsonProperty("variant") @Nullable String variant,
        @JsonProperty("channel") @Nullable String channel,
        @JsonProperty("routing_rule") @Nullable Integer routingRule,
        @JsonProperty("utm_source") @Nullable String utmSource,
        @JsonProperty("utm_medium") @Nullable String utmMedium,
        @JsonProperty("utm_campaign") @Nullable String utmCampaign,
        @JsonProperty("utm_term") @Nullable String utmTerm,
        @JsonProperty("utm_content") @Nullable String utmContent)
        implements Stored {
    public static final int FORMAT = 1;

    /** The channel of a scan. */
    public static final String QR = "qr";

    /** The bot reason of a request that a browser made ahead of any tap. Only the edge can tell, so no later rule undoes it. */
    public static final String PREFETCH = "prefetch";
    /** The reason for a robot that was shown a link's preview. It too is known only from the edge's note. */
    public static final String PREVIEW = "preview";

    private static final long MILLIS_PER_DAY = Duration.ofDays(1).toMillis();

    public Click {
        if (fmt > FORMAT) {
            throw new IllegalArgumentException("click log format " + fmt + " is newer than this release");
        }
    }

    public Instant at() {
        return Instant.ofEpochMilli(atMs);
    }

    /** The UTC day, by which the log is partitioned and closed. */
    public LocalDate day() {
        return LocalDate.ofEpochDay(Math.floorDiv(atMs, MILLIS_PER_DAY));
    }

    public boolean isBot() {
        return bot != null;
    }
}
