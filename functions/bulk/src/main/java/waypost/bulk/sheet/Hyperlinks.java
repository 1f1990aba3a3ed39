package waypost.bulk.sheet;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import waypost.core.http.Problem;

/**
 * The hyperlinks on one column of a worksheet. A sheet lists them after its rows, and their addresses in another part, so
 * they are read in a pass of their own. The heap holds three numbers for each, and the disk the addresses.
 */
final class Hyperlinks {
    /** The rows of a sheet in Excel. */
    private static final int MAX_LINKS = 1 << 20;

    private static final int MAX_ID_CHARS = 48;
    private static final int NONE = -1;
    private static final Pattern RANGE = Pattern.compile("([A-Z]{1,3})(\\d{1,7})(?::([A-Z]{1,3})(\\d{1,7}))?");

    private final Numbers idOfRow = new Numbers();
    private final Numbers fragmentOfRow = new Numbers();
    private final Numbers addressOfId = new Numbers();
    private final DiskTexts texts;

    Hyperlinks(Parts parts, String sheet, int column) throws IOException {
        String relations = Parts.relationsOf(sheet);
        texts = new DiskTexts(parts.scratch(), adder -> {
            if (parts.has(relations) && hasAny(parts.open(relations))) {
                Map<String, Integer> ids = readCells(parts.open(sheet), column, adder, parts.allowance());
                readAddresses(parts.open(relations), ids, adder);
            }
        });
    }

    /** Empty if the row's cell has no link, or one to a place in the workbook. */
    String of(long row) throws IOException {
        int address = addressOfId.get(idOfRow.get(row));
        int fragment = fragmentOfRow.get(row);
        return address == NONE ? "" : texts.get(address) + (fragment == NONE ? "" : "#" + texts.get(fragment));
    }

    private static boolean hasAny(Xml relations) throws IOException {
        while (relations.seek("Relationship")) {
            if (relations.attribute("Type").endsWith("/hyperlink")) {
                return true;
            }
        }
        return false;
    }

    /** Gives a number to the id of each address that the column uses. */
    private Map<String, Integer> readCells(Xml sheet, int column, DiskTexts.Adder adder, UnpackLimit allowance)
            throws IOException {
        Map<String, Integer> ids = new HashMap<>();
        while (sheet.seek("hyperlink")) {
            Matcher range = RANGE.matcher(sheet.attribute("ref"));
            String id = sheet.attribute("id");
            if (id.isEmpty() || !range.matches()) {
                continue;
            }
            int end = range.group(3) == null ? 1 : 3;
            if (column < WorksheetRows.columnOf(range.group(1)) || column > WorksheetRows.columnOf(range.group(end))) {
                continue;
            }
            int firstRow = Integer.parseInt(range.group(2));
            int lastRow = Integer.parseInt(range.group(end + 1));
            if (lastRow > MAX_LINKS || ids.size() == MAX_LINKS || id.length() > MAX_ID_CHARS) {
                throw Problem.tooLarge(
                        "A sheet holds hyperlinks in at most 1,048,576 rows. Write the addresses as text.");
            }
            ids.putIfAbsent(id, ids.size());
            int number = ids.getOrDefault(id, NONE);
            // Excel keeps what follows an address's # apart.
            String location = sheet.attribute("location");
            int fragment = location.isEmpty() ? NONE : adder.add(location);
            allowance.spend(Math.max(0, lastRow - firstRow));
            for (int row = firstRow; row <= lastRow; row++) {
                idOfRow.set(row, number);
                fragmentOfRow.set(row, fragment);
            }
        }
        return ids;
    }

    private void readAddresses(Xml relations, Map<String, Integer> ids, DiskTexts.Adder adder) throws IOException {
        while (relations.seek("Relationship")) {
            Integer number = ids.get(relations.attribute("Id"));
            String target = relations.attribute("Target");
            if (number != null && !target.startsWith("#")) {
                addressOfId.set(number, adder.add(target));
            }
        }
    }

    /** An array that grows, and is {@code NONE} wherever it was not set. */
    private static final class Numbers {
        private int[] plusOne = new int[0];

        int get(long index) {
            return index >= 0 && index < plusOne.length ? plusOne[(int) index] - 1 : NONE;
        }

        void set(int index, int value) {
            if (index >= plusOne.length) {
                plusOne = Arrays.copyOf(plusOne, 2 * index + 1);
            }
            plusOne[index] = value + 1;
        }
    }
}
