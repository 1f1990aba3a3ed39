package waypost.cli.client;

/** Exit codes. Scripts rely on them. */
public enum Exit {
    OK(0, "Done."),
    FAILED(1, "It failed, or a job failed or was cancelled."),
    INVALID(2, "The command, a value or a file is wrong."),
    NOT_ALLOWED(3, "The key is missing or refused, or its role is too low."),
    NOT_FOUND(4, "There is no such thing."),
    CONFLICT(5, "A conflict, such as an alias that is taken."),
    UNAVAILABLE(6, "The server is down, busy or limiting this brand. Try later."),
    ROW_ERRORS(7, "With --strict: the job finished, and some rows have errors.");

    private final int code;
    private final String meaning;

    Exit(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }

    static Exit ofStatus(int status) {
        return switch (status) {
            case 400, 413, 414, 422 -> INVALID;
            case 401, 403 -> NOT_ALLOWED;
            case 404, 410 -> NOT_FOUND;
            case 409, 412 -> CONFLICT;
            case 429, 502, 503, 504 -> UNAVAILABLE;
            default -> FAILED;
        };
    }

    public int code() {
        return code;
    }

    public String meaning() {
        return meaning;
    }
}
