package waypost.management.access;

/** Who may call a route. */
public enum Access {
    PUBLIC,
    /** A brand's key or the operator's. */
    ANY_KEY,
    /** Any key of a brand. */
    VIEWER,
    EDITOR,
    ADMIN,
    /** The operator's key, which opens no brand's routes. */
    OPERATOR;

    public boolean admits(Role role) {
        return switch (this) {
            case PUBLIC, ANY_KEY, VIEWER -> true;
            case EDITOR -> role != Role.VIEWER;
            case ADMIN -> role == Role.ADMIN;
            case OPERATOR -> false;
        };
    }
}
