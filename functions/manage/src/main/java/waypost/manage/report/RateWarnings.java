package waypost.manage.report;

import java.time.Duration;
import waypost.management.api.Warning;
import waypost.management.text.Plural;

/** Where a campaign's click rates would otherwise mislead. */
final class RateWarnings {
    static final Warning PENDING = new Warning(
            "rates_pending",
            "The results of the test, or of each send, are still being counted. Look again in a minute.");

    static final Warning FAILED = new Warning(
            "rates_failed",
            "The results of the test, or of each send, could not be counted just now. Look again in a minute.");

    static final Warning NEEDS_EXACT = new Warning(
            "recipients_uncounted",
            "A quick count cannot find all of this campaign's recipients, so it gives no click rate. Ask for exact figures.");

    static final Warning TOO_MANY = new Warning(
            "recipients_uncounted",
            "The campaign has too many files or single links to count every recipient, so it has no overall click rate."
                    + " Its other rates are of those who were counted.");

    private RateWarnings() {}

    static Warning behind(Duration age) {
        long minutes = Math.max(1, age.toMinutes());
        String ago = minutes < 120
                ? Plural.of(minutes, "minute")
                : age.toHours() < 48 ? Plural.of(age.toHours(), "hour") : Plural.of(age.toDays(), "day");
        return new Warning(
                "rates_behind",
                "The click rates were counted about " + ago + " ago, and lack the taps and recipients since then.");
    }
}
