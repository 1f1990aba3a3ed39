package waypost.management.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.storage.SortKeys;

/** From one time, and before another. Either may be open. */
public record AuditPeriod(@Nullable Instant from, @Nullable Instant to) {
    public AuditPeriod {
        if (from != null && to != null && SortKeys.of(from).compareTo(SortKeys.of(to)) > 0) {
            throw Problem.invalid("to", "this must come after 'from'");
        }
    }
}
