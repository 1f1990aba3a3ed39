package waypost.core.stop;

import com.fasterxml.jackson.annotation.JsonProperty;

/** An operator's block or suspicion, which an owner cannot lift. Viewer and owner both see the reason. */
public record Hold(
        @JsonProperty("id") String id,
        @JsonProperty("reason") String reason) {
    public static final int MAX_REASON_LENGTH = 200;
}
