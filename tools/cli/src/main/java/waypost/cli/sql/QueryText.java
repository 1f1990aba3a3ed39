package waypost.cli.sql;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A user's query, understood just enough to add to its start and its end. */
record QueryText(String sql) {
    private static final Pattern TOKEN =
            Pattern.compile("(?s)'[^']*+'|\"[^\"]*+\"|--[^\\n]*+|/\\*.*?(?:\\*/|$)|\\w++|\\S");
    private static final Pattern CUT = Pattern.compile("\\b(limit \\w+|offset \\d+( rows?)?|rows? (only|with ties))$");

    /** Without the semicolons and comments at its end, so that it can stand in brackets. */
    String bare() {
        return tokens().reversed().stream()
                .filter(token -> !token.group().equals(";"))
                .findFirst()
                .map(last -> sql.substring(0, last.end()))
                .orElse(sql);
    }

    /** Athena ignores the ORDER BY of a query in brackets unless that has a LIMIT or an OFFSET. */
    String keepingOrder() {
        String bare = bare();
        String words =
                new QueryText(bare).tokens().stream().map(MatchResult::group).collect(Collectors.joining(" "));
        return CUT.matcher(words.toLowerCase(Locale.ROOT)).find() ? bare : bare + " OFFSET 0";
    }

    /** Puts the definitions first in its WITH clause. They add no line, so an error's line number holds. */
    String with(List<String> definitions) {
        List<MatchResult> tokens = tokens();
        if (definitions.isEmpty()) {
            return sql;
        }
        String added = String.join(", ", definitions);
        if (tokens.size() < 2 || !tokens.getFirst().group().equalsIgnoreCase("with")) {
            return "WITH " + added + " " + sql;
        }
        int at = tokens.get(tokens.get(1).group().equalsIgnoreCase("recursive") ? 1 : 0)
                .end();
        return sql.substring(0, at) + " " + added + "," + sql.substring(at);
    }

    private List<MatchResult> tokens() {
        return TOKEN.matcher(sql)
                .results()
                .filter(token ->
                        !token.group().startsWith("--") && !token.group().startsWith("/*"))
                .toList();
    }
}
