package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * What a message costs to send, once each row's link and values are in it.
 *
 * @param encoding {@code GSM-7}, or {@code UCS-2} if any row needs it
 * @param length of the costliest message, in the units of its encoding
 * @param segments of the costliest message
 * @param nonGsmCharacters the first few that forced UCS-2
 */
public record SmsEstimate(
        @JsonProperty("encoding") String encoding,
        @JsonProperty("length") int length,
        @JsonProperty("segments") int segments,
        @JsonProperty("totalSegments") long totalSegments,
        @JsonProperty("nonGsmCharacters") String nonGsmCharacters) {}
