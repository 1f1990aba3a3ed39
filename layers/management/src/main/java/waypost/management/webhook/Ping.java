package waypost.management.webhook;

/** The data of a {@link EventType#PING} message. */
public record Ping(String webhookId) {}
