package waypost.bulk.sheet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.management.text.LooseName;

/** A worksheet's column whose cells are read as the addresses that they link to. */
final class LinkedColumn {
    private static final int MAX_SHARED_FORMULAS = 100;

    private final int column;
    private final Hyperlinks hyperlinks;
    private final LinkedHashMap<String, LinkFormula> shared = new LinkedHashMap<>();
    private @Nullable LinkFormula formula;
    private long differing;

    LinkedColumn(int column, Hyperlinks hyperlinks) {
        this.column = column;
        this.hyperlinks = hyperlinks;
    }

    int column() {
        return column;
    }

    /** How many cells show one address and link to another. */
    long differing() {
        return differing;
    }

    /** Notes the formula of the row that is being read. One that was filled down is written only in its first row. */
    void noteFormula(long row, String sharedId, String text) {
        if (text.isEmpty()) {
            formula = shared.get(sharedId);
        } else if (LinkFormula.isOne(text)) {
            formula = new LinkFormula(text, row);
            if (!sharedId.isEmpty()) {
                shared.putLast(sharedId, formula);
            }
            if (shared.size() > MAX_SHARED_FORMULAS) {
                shared.pollFirstEntry();
            }
        }
    }

    /** A cell that shows an address keeps it: a spreadsheet leaves the old link on a cell whose text is typed over. */
    Row follow(Row row) throws IOException {
        LinkFormula own = formula;
        formula = null;
        if (row.fault() != null) {
            return row;
        }
        String shown = column < row.cells().size() ? row.cells().get(column) : "";
        Optional<String> link = own == null ? Optional.of(hyperlinks.of(row.number())) : own.address(row.cells());
        String address = Cells.tidy(link.orElse(""));
        if (Shape.of(shown) == Shape.URL) {
            differing += address.isEmpty() || isSame(shown, address) ? 0 : 1;
            return row;
        } else if (link.isEmpty()) {
            return new Row(
                    row.number(),
                    row.cells(),
                    "the cell's link comes from a formula that only a spreadsheet can work out; put the address itself in the cell");
        } else if (address.isEmpty() || (shown.isEmpty() && own == null)) {
            return row;
        } else if (address.length() > Row.MAX_CHARS) {
            return Row.tooLarge(row.number());
        }
        List<String> cells = new ArrayList<>(row.cells());
        cells.addAll(Collections.nCopies(Math.max(0, column + 1 - cells.size()), ""));
        cells.set(column, address);
        return new Row(row.number(), cells, null);
    }

    /** A spreadsheet adds a slash to a bare host, and encodes spaces. */
    private static boolean isSame(String shown, String address) {
        return shown.equals(address)
                || LooseName.of(shown.replace("%20", "")).equals(LooseName.of(address.replace("%20", "")));
    }
}
