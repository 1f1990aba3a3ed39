package waypost.link;

/** An operator's block or suspicion, which an owner cannot lift. Viewer and owner both see the reason. */
public record Hold(String id, String reason) {
    public static final int MAX_REASON_LENGTH = 200;
}
