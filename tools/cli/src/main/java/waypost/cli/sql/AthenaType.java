package waypost.cli.sql;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A type as Athena's {@code typeof} names it, and how a value of it gets to DuckDB as text. */
record AthenaType(String name) {
    private static final Pattern ARRAY = Pattern.compile("(?s)array\\((.+)\\)");
    private static final Pattern MAP = Pattern.compile("(?s)map\\((\\w++(?:\\([\\d, ]++\\))?[\\w ]*+), ?(.+)\\)");
    private static final Set<String> SHARED =
            Set.of("boolean", "tinyint", "smallint", "integer", "bigint", "real", "double", "date", "json");

    /** Whether DuckDB can read back what Athena prints. */
    boolean printsPlainly() {
        return !isNested() && !isZoned();
    }

    String toText(String column) {
        if (isNested()) {
            return "json_format(CAST(" + column + " AS json))";
        }
        return isZoned() ? "to_iso8601(" + column + ")" : column;
    }

    String fromText(String column) {
        return "CAST(%s AS %s)".formatted(isNested() ? "CAST(" + column + " AS json)" : column, inDuckDb());
    }

    /** Athena prints these without quotes, so {@code [a, b]} could be one text or two. */
    private boolean isNested() {
        return name.startsWith("array(") || name.startsWith("map(") || name.startsWith("row(");
    }

    private boolean isZoned() {
        return name.startsWith("timestamp") && name.endsWith("with time zone");
    }

    private String inDuckDb() {
        Matcher array = ARRAY.matcher(name);
        Matcher map = MAP.matcher(name);
        if (array.matches()) {
            return new AthenaType(array.group(1)).inDuckDb() + "[]";
        } else if (map.matches()) {
            return "map(%s, %s)"
                    .formatted(new AthenaType(map.group(1)).inDuckDb(), new AthenaType(map.group(2)).inDuckDb());
        } else if (name.startsWith("row(")) {
            return "json";
        } else if (name.startsWith("timestamp")) {
            return isZoned() ? "timestamptz" : "timestamp";
        }
        return SHARED.contains(name) || name.startsWith("decimal(") ? name : "varchar";
    }
}
