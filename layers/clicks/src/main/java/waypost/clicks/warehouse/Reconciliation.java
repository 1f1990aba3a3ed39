package waypost.clicks.warehouse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;

/** How a day's two edge logs, its live counts and its final figures compare, over all brands. */
public record Reconciliation(
        @JsonProperty("requests") @JsonPropertyDescription("Distinct requests in either log: clicks and bots")
        long requests,

        @JsonProperty("clicks") long clicks,
        @JsonProperty("bots") long bots,

        @JsonProperty("botsByTiming") @JsonPropertyDescription("The bots that only their timing gave away")
        long botsByTiming,

        @JsonProperty("repeatedLines")
        @JsonPropertyDescription("Lines beyond the first that each log has for a request")
        long repeatedLines,

        @JsonProperty("missingFromRealtime") long missingFromRealtime,
        @JsonProperty("missingFromStandard") long missingFromStandard,

        @JsonProperty("lostPercent") @JsonPropertyDescription("The share of requests that only one log has")
        double lostPercent,

        @JsonProperty("liveClicks")
        @JsonPropertyDescription("The clicks that reports showed before the day was first closed")
        long liveClicks,

        @JsonProperty("driftPercent")
        @JsonPropertyDescription("The difference between live and final clicks, as a share of final clicks")
        double driftPercent,

        @JsonProperty("rules") @JsonPropertyDescription("The version of the live bot rules")
        int rules,

        @JsonProperty("timingRules") int timingRules) {
    /** Anything out of nothing is 100%. */
    public static double percent(long part, long whole) {
        return whole == 0 ? 100.0 * Long.signum(part) : Math.round(1e6 * part / whole) / 1e4;
    }
}
