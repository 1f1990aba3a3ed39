package waypost.count;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A count row as reports see it: a subject's figures over a quarter hour or a whole UTC day.
 *
 * @param recurrence only on a final row
 */
public record Slice(LocalDate day, Tally tally, @Nullable Recurrence recurrence) {}
