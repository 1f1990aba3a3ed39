package waypost.cli.sql;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import waypost.embedded.duckdb.DuckExports;

/** Turns a file's headings into names that a query can use without quotes, if they are in Latin letters. */
final class SqlNames {
    /** Words that one engine or both keep for themselves, and that a heading may well be. */
    private static final Set<String> RESERVED =
            Set.of(("all and any array as asc at between both by case cast check column create"
                            + " cross cube default delete desc describe distinct do drop else end escape except exists extract false"
                            + " for foreign from full group having in inner insert into is join leading left like limit natural not"
                            + " null offset on only or order outer pivot primary references right select show skip some table then"
                            + " to true union unique using values when where window with")
                    .split(" "));

    private SqlNames() {}

    static boolean isReserved(String name) {
        return RESERVED.contains(name);
    }

    static List<String> of(List<String> headings) {
        return DuckExports.distinct(IntStream.range(0, headings.size())
                .mapToObj(i -> of(headings.get(i), i + 1))
                .toList());
    }

    private static String of(String heading, int number) {
        String unaccented = Normalizer.normalize(heading, Normalizer.Form.NFKD).replaceAll("(?<=[A-Za-z])\\p{M}+", "");
        String name = Normalizer.normalize(unaccented, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "_")
                .replaceAll("^_|_$", "");
        if (name.isEmpty()) {
            return "column_" + number;
        } else if (Character.isDigit(name.charAt(0))) {
            return "column_" + name;
        }
        return isReserved(name) ? name + "_" : name;
    }
}
