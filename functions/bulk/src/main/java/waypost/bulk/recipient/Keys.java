package waypost.bulk.recipient;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import waypost.bulk.sheet.ColumnWords;

/** Says which cells of a key column are the same person. */
final class Keys {
    private static final Pattern PHONE = Pattern.compile("\\+[\\d ().-]+|[\\d ]+");
    /** As a data frame writes whole numbers, once their column has a gap. */
    private static final Pattern AS_DECIMAL = Pattern.compile("\\d+\\.0");

    private static final Pattern PUNCTUATION = Pattern.compile("[ ().-]");

    private Keys() {}

    static boolean isMissing(String cell) {
        return cell.chars().noneMatch(Character::isDigit) && ColumnWords.meansNoValue(cell);
    }

    /**
     * Links depend on this, so it is fixed. It joins only spellings that cannot be two people, since a wrong match gives
     * someone another's link: ids can differ by letter case alone, or by a leading zero.
     */
    static String of(String cell) {
        String key = Normalizer.normalize(cell, Normalizer.Form.NFC);
        if (key.indexOf('@') > 0) {
            return key.toLowerCase(Locale.ROOT);
        }
        if (AS_DECIMAL.matcher(key).matches()) {
            return key.substring(0, key.length() - 2);
        }
        return PHONE.matcher(key).matches() ? PUNCTUATION.matcher(key).replaceAll("") : key;
    }
}
