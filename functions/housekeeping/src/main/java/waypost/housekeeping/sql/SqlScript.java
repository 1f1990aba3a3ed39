package waypost.housekeeping.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Warehouse;

/**
 * SQL that both engines run as it is.
 *
 * @param parameters one for each {@code ?}, in order
 */
public record SqlScript(String sql, List<String> parameters) {
    private static final Pattern BLANK = Pattern.compile("\\$\\{(\\w+)}");

    public SqlScript(String sql) {
        this(sql, List.of());
    }

    /** One of housekeeping's files, such as {@code close/totals}, with each {@code ${name}} filled by a value or a script. */
    public static SqlScript of(String name, Map<String, ?> values) {
        try (InputStream in = SqlScript.class.getResourceAsStream("/waypost/housekeeping/" + name + ".sql")) {
            return fill(new String(requireNonNull(in, name).readAllBytes(), UTF_8).strip(), values);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static SqlScript fill(String template, Map<String, ?> values) {
        List<String> parameters = new ArrayList<>();
        String sql = BLANK.matcher(template).replaceAll(blank -> {
            SqlScript part = spell(requireNonNull(values.get(blank.group(1)), blank.group()));
            parameters.addAll(part.parameters());
            return Matcher.quoteReplacement(part.sql());
        });
        return new SqlScript(sql, parameters);
    }

    /** For a user's text, which so stays out of the SQL. Athena takes it in a WHERE clause only. */
    public static SqlScript parameter(String text) {
        return new SqlScript("?", List.of(text));
    }

    /** Joins values or scripts. */
    public static SqlScript join(String separator, Stream<?> values) {
        List<SqlScript> parts = values.map(SqlScript::spell).toList();
        return new SqlScript(
                parts.stream().map(SqlScript::sql).collect(Collectors.joining(separator)),
                parts.stream().flatMap(part -> part.parameters().stream()).toList());
    }

    public SqlScript between(String before, String after) {
        return new SqlScript(before + sql + after, parameters);
    }

    public <T> T read(Warehouse warehouse, Function<Stream<Row>, T> reader) {
        try (Warehouse.Rows rows = warehouse.query(sql, parameters)) {
            List<String> columns = rows.columns();
            return reader.apply(rows.stream().map(values -> new Row(columns, values)));
        }
    }

    private static SqlScript spell(Object value) {
        return switch (value) {
            case SqlScript inner -> inner;
            case Number number -> new SqlScript(number.toString());
            case Boolean truth -> new SqlScript(truth.toString());
            default -> new SqlScript(Warehouse.literal(value.toString()));
        };
    }

    public record Row(List<String> columns, List<@Nullable String> values) {
        public @Nullable String find(String column) {
            return values.get(columns.indexOf(column));
        }

        public String text(String column) {
            return requireNonNull(find(column), column);
        }

        public long number(String column) {
            return Long.parseLong(text(column));
        }
    }
}
