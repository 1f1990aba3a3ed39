package waypost.management.webhook;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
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
    PING("ping"),
    LINK_CREATED("link.created"),
    LINK_UPDATED("link.updated"),
    LINK_DELETED("link.deleted");

    /** What a webhook that names no events gets. It never grows, so no receiver meets a type that it has not asked for. */
    public static final List<EventType> DEFAULTS = List.of(
            CLICKS, JOB_FINISHED, LINK_BLOCKED, LINK_SUSPECTED, CAMPAIGN_BLOCKED, CAMPAIGN_SUSPECTED, BRAND_BLOCKED);

    /** The types that a {@link LinkBookmark} follows. */
    public static final List<EventType> LINK_EVENTS = List.of(LINK_CREATED, LINK_UPDATED, LINK_DELETED);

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
