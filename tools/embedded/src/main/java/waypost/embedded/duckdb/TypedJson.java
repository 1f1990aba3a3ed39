package waypost.embedded.duckdb;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBStruct;
import org.duckdb.JsonNode;
import org.jspecify.annotations.Nullable;

/** Spells DuckDB's values as JSON. A time with no zone is in UTC, as all of the warehouse's are. */
final class TypedJson {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private TypedJson() {}

    static String row(List<String> names, ResultSet row) throws SQLException, IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = MAPPER.createGenerator(text)) {
            json.writeStartObject();
            for (int column = 1; column <= names.size(); column++) {
                json.writeFieldName(names.get(column - 1));
                Object value = row.getObject(column);
                // A Timestamp has passed through this machine's time zone, which may skip an hour.
                write(json, value instanceof Timestamp ? row.getObject(column, LocalDateTime.class) : value);
            }
            json.writeEndObject();
        }
        return text.toString();
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws SQLException, IOException {
        switch (value) {
            case null -> json.writeNull();
            case Number _, Boolean _, byte[] _ -> json.writeObject(value);
            case Blob blob -> json.writeBinary(blob.getBytes(1, (int) blob.length()));
            case JsonNode document -> json.writeTree(MAPPER.readTree(document.toString()));
            case DuckDBStruct struct -> write(json, struct.getMap());
            case Array array -> {
                json.writeStartArray();
                for (Object item : (Object[]) array.getArray()) {
                    write(json, item);
                }
                json.writeEndArray();
            }
            case Map<?, ?> map -> {
                json.writeStartObject();
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    json.writeFieldName(text(entry.getKey()));
                    write(json, entry.getValue());
                }
                json.writeEndObject();
            }
            default -> json.writeString(text(value));
        }
    }

    private static String text(Object value) {
        return switch (value) {
            case Timestamp time -> text(time.toLocalDateTime());
            case LocalDateTime time -> time.toInstant(ZoneOffset.UTC).toString();
            case OffsetDateTime time -> time.toInstant().toString();
            case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            default -> value.toString();
        };
    }
}
