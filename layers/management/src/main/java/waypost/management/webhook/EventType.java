package waypost.management.webhook;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Optional;

/** What a message is about. */
public enum EventType {
    CLICKS("clicks.batch"),
    JOB_FINISHED("job.finished"),
    LINK_BLOCKED("link.blocked"),
    LINK_SUSPECTED("link.suspected"),
    CAMPAIGN_BLOCKED("campaign.blocked"),
    CAMPAIGN_SUSPECTED("campaign.suspected"),
    BRAND_BLOCKED("brand.blocked"),
    /** Goes to the one webhook that asked for it, whatever its events. */
    PING("ping");

    private final String text;

    EventType(String text) {
        this.text = text;
    }

    public static Optional<EventType> named(String text) {
        return Arrays.stream(values()).filter(type -> type.text.equals(text)).findFirst();
    }

    @JsonValue
    public String text() {
        return text;
    }
}
