package waypost.clicks.warehouse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Packed;
import waypost.core.storage.Stored;

/**
 * What a report needs of the warehouse. It is the body of the task that runs the query.
 *
 * @param name the same for all requests that may share an answer
 * @param stamp what the tables show of each thing that the answer depends on. While that stays, so does the answer
 * @param asOf when the tables showed it
 * @param arguments a record that the task's type determines
 */
public record WarehouseQuestion(
        @JsonProperty("name") String name,
        @JsonProperty("stamp") Map<String, String> stamp,
        @JsonProperty("asOf") Instant asOf,
        @JsonProperty("arguments") Packed arguments)
        implements Stored {

    /** An answer that is stored under this is not current for any later request. */
    public WarehouseQuestion asIncomplete() {
        return new WarehouseQuestion(name, Map.of("incomplete", asOf.toString()), asOf, arguments);
    }

    /** Whether the answer has all that the tables showed. One from the future was dated by a wrong clock. */
    public boolean isAnsweredBy(AnswerRepository.@Nullable Answer answer, Instant now) {
        return answer != null
                && (answer.stamp().equals(stamp)
                        || (answer.asOf().isAfter(asOf) && !answer.asOf().isAfter(now)));
    }
}
