package waypost.rollup.edgelog;

/** What a line of a log turned out to be. */
public sealed interface Reading {
    record Read(EdgeLine line) implements Reading {}

    /** @param reason names the cause, and never quotes the line */
    record Unreadable(String text, String reason) implements Reading {}

    /** A header, a comment or a blank line. */
    record Nothing() implements Reading {}
}
