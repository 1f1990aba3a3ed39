package waypost.housekeeping.screening;

/** A download that must not replace the last good list. Its message is shown, so it never holds the feed's address. */
final class BadFeed extends Exception {
    BadFeed(String message) {
        super(message, null, false, false);
    }
}
