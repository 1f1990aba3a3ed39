package waypost.core.routing;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One of the things that a link either chooses for itself or takes from its campaign, under its field's name. */
public enum RoutingPart {
    @JsonProperty("rules")
    RULES,
    @JsonProperty("split")
    SPLIT,
    @JsonProperty("utm")
    UTM,
    @JsonProperty("fallback")
    FALLBACK,
    @JsonProperty("redirectStatus")
    REDIRECT_STATUS,
    @JsonProperty("forwardQuery")
    FORWARD_QUERY;

    /** Its name in a request. */
    public String field() {
        return switch (this) {
            case RULES -> "rules";
            case SPLIT -> "split";
            case UTM -> "utm";
            case FALLBACK -> "fallback";
            case REDIRECT_STATUS -> "redirectStatus";
            case FORWARD_QUERY -> "forwardQuery";
        };
    }

    public boolean differs(Routing one, Routing other) {
        return !Objects.equals(valueIn(one), valueIn(other));
    }

    /** Whether it is other than by default. */
    public boolean isSetIn(Routing routing) {
        return differs(routing, Routing.PLAIN);
    }

    private @Nullable Object valueIn(Routing routing) {
        return switch (this) {
            case RULES -> routing.rules();
            case SPLIT -> routing.split();
            case UTM -> routing.utm();
            case FALLBACK -> routing.fallback();
            case REDIRECT_STATUS -> routing.redirectStatus();
            case FORWARD_QUERY -> routing.forwardQuery();
        };
    }
}
