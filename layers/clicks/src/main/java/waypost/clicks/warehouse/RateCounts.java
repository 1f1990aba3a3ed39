package waypost.clicks.warehouse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import waypost.core.storage.Stored;

/**
 * The exact figures behind a campaign's click rates.
 *
 * @param sends by campaign id: the campaign itself, and the other sends to the same people
 * @param variants the campaign's own recipients who have a variant
 * @param segments by {@link #segmentKey}, then by value: the campaign's own recipients who have a value
 * @param partial whether there were too many files or single links to count every recipient
 */
public record RateCounts(
        @JsonProperty("sends") Map<String, Send> sends,
        @JsonProperty("variants") Map<String, Count> variants,
        @JsonProperty("segments") Map<String, Map<String, Count>> segments,
        @JsonProperty("partial") boolean partial)
        implements Stored {
    public static final String TASK = "count-rates";

    /** Holds a segment's smallest values, where it has too many. */
    public static final String OTHER = "other";

    /** Taps count from one time up to but not including another. */
    public record Arguments(
            @JsonProperty("campaignId") String campaignId,
            @JsonProperty("from") Instant from,
            @JsonProperty("to") Instant to)
            implements Stored {}

    public record Count(
            @JsonProperty("recipients") long recipients,
            @JsonProperty("tapped") long tapped,
            @JsonProperty("clicks") long clicks) {
        public static final Count ZERO = new Count(0, 0, 0);

        public Count plus(Count other) {
            return new Count(recipients + other.recipients, tapped + other.tapped, clicks + other.clicks);
        }

        public Count minus(Count other) {
            return new Count(recipients - other.recipients, tapped - other.tapped, clicks - other.clicks);
        }
    }

    /**
     * @param newcomers the recipients who were in no earlier send
     * @param added the people who tapped in this send and in no earlier one
     */
    public record Send(
            @JsonProperty("count") Count count,
            @JsonProperty("newcomers") long newcomers,
            @JsonProperty("added") long added) {
        public static final Send EMPTY = new Send(Count.ZERO, 0, 0);

        public Send plus(Send other) {
            return new Send(count.plus(other.count), newcomers + other.newcomers, added + other.added);
        }
    }

    /** Athena's JSON reader may put a map's keys in lower case. */
    public static String segmentKey(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    public Send send(String campaignId) {
        return sends.getOrDefault(campaignId, Send.EMPTY);
    }
}
