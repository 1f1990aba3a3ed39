package waypost.manage.report;

import org.jspecify.annotations.Nullable;

/** @param recipients none where there are too many to count */
public record ClickRate(@Nullable Long recipients, long tapped) {
    /** From 0 to 1, and none without recipients. */
    public @Nullable Double rate() {
        return recipients == null ? null : Proportions.rate(tapped, recipients);
    }
}
