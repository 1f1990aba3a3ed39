package waypost.bench;

import java.util.Locale;

/** One row of the table. {@code verdict} is empty where there is no target. */
public record Result(String what, String measured, String reference, String target, String verdict) {
    /** A figure that is reported and has no target. */
    public static Result of(String what, String measured) {
        return new Result(what, measured, "", "", "");
    }

    /** Adds what the figure was compared with in the same run. */
    public Result beside(String newReference) {
        return new Result(what, measured, newReference, target, verdict);
    }

    public Result against(String newTarget, boolean met) {
        return new Result(what, measured, reference, newTarget, met ? "met" : "**missed**");
    }

    /** Formats with commas and points, whatever the machine's locale. */
    @SuppressWarnings("AnnotateFormatMethod")
    public static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
