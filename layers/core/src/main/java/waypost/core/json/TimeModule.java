package waypost.core.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.function.Function;

/** Times as text and only as text: a number or a time without an offset would have to be guessed at. */
final class TimeModule extends SimpleModule {
    TimeModule() {
        add(Instant.class, Times::parse);
        add(LocalDate.class, LocalDate::parse);
        add(YearMonth.class, YearMonth::parse);
        add(ZoneId.class, ZoneId::of);
    }

    private <T> void add(Class<T> type, Function<String, T> parser) {
        addSerializer(type, ToStringSerializer.instance);
        addDeserializer(type, new JsonDeserializer<T>() {
            @Override
            public T deserialize(JsonParser json, DeserializationContext context) throws IOException {
                try {
                    return parser.apply(json.getText());
                } catch (DateTimeException e) {
                    throw InvalidFormatException.from(json, "not a " + type.getSimpleName(), json.getText(), type);
                }
            }
        });
    }
}
