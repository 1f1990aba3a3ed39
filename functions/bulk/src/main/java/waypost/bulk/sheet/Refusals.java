package waypost.bulk.sheet;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import waypost.core.http.Problem;

/** What is wrong with a file as a whole. */
public final class Refusals {
    private Refusals() {}

    public static Problem unreadable(String detail) {
        return Problem.of(422, "unreadable_file", detail);
    }

    public static Problem badHeader(String detail) {
        return Problem.of(422, "bad_header", detail);
    }

    public static Problem tooManyRows() {
        return Problem.of(413, "too_many_rows", "A job holds at most 10 million rows. Divide them among several jobs.");
    }

    public static Problem noHeader() {
        return badHeader("The file seems to have no header, so its first row may be a recipient's. Add a first row that"
                + " names the columns, with at least one usual name such as “name”, “phone”, “email” or “id”.");
    }

    static Problem empty() {
        return Problem.of(422, "empty_file", "The file has no rows below a header.");
    }

    static Problem damaged(IOException cause) {
        return unreadable("The file is damaged or was cut short (%s). Save it and upload it again."
                .formatted(Cells.excerpt(requireNonNullElse(cause.getMessage(), "it ends too soon"))));
    }
}
