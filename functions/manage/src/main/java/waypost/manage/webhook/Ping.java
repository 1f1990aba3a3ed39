package waypost.manage.webhook;

/** The data of a {@code ping} message. */
public record Ping(String webhookId) {}
