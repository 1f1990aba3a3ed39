package waypost.bulk.importing;

import java.util.Locale;
import java.util.Set;
import waypost.bulk.linkfile.ImportCell;
import waypost.bulk.linkfile.ImportRow;
import waypost.bulk.linkfile.LinkColumn;
import waypost.bulk.sheet.Cells;
import waypost.bulk.sheet.ColumnWords;

/** Whether an imported row's link was open. A word that is not known never makes it so. */
record RowState(boolean stopped, boolean expired, boolean hadPassword) {
    private static final Set<String> ACTIVE = Set.of("", "active", "enabled", "live", "suspicious");
    private static final Set<String> STOPPED =
            Set.of("deactivated", "stopped", "deleted", "disabled", "inactive", "paused");
    private static final Set<String> BLOCKED = Set.of("blocked", "banned");

    static RowState of(ImportRow row) {
        ImportCell cell = row.cell(LinkColumn.STATE);
        String state = cell.text().toLowerCase(Locale.ROOT);
        boolean expired = state.equals("expired");
        if (BLOCKED.contains(state)) {
            throw cell.invalid("a blocked link is not imported");
        } else if (!expired && !ACTIVE.contains(state) && !STOPPED.contains(state)) {
            throw cell.invalid(
                    "'" + Cells.excerpt(cell.text())
                            + "' is no known state; write active, deactivated or expired, or rename the column if it means something else");
        }
        // Any other text may mean yes, and a protected link must not arrive open.
        boolean hadPassword =
                !ColumnWords.meansNo(row.cell(LinkColumn.HAS_PASSWORD).text());
        boolean off = !flag(row.cell(LinkColumn.ENABLED), true) || flag(row.cell(LinkColumn.DISABLED), false);
        return new RowState(STOPPED.contains(state) || off || hadPassword, expired, hadPassword);
    }

    private static boolean flag(ImportCell cell, boolean ifEmpty) {
        if (cell.text().isEmpty()) {
            return ifEmpty;
        } else if (!ColumnWords.meansYes(cell.text()) && !ColumnWords.meansNo(cell.text())) {
            throw cell.invalid("'" + Cells.excerpt(cell.text()) + "' is neither true nor false");
        }
        return ColumnWords.meansYes(cell.text());
    }
}
