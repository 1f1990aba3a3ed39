package waypost.manage.link;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.routing.Variant;
import waypost.management.link.LinkView;

/** What a tap would get, and why. */
public record Explanation(
        Outcome outcome,

        @JsonPropertyDescription("The HTTP status that the viewer would get")
        int status,

        @JsonPropertyDescription("Where the viewer would end up; null if nowhere, or if a split decides") @Nullable
        String destination,

        @JsonPropertyDescription("The index of the rule that matched") @Nullable
        Integer rule,

        @JsonPropertyDescription("The variants that the viewer may get")
        List<Variant> split,

        @JsonPropertyDescription("Sentences for whoever is helping the customer")
        List<String> reasons,

        @JsonPropertyDescription("Further sentences, on a click cap, a distant expiry or a preview")
        List<String> notes,

        @Nullable LinkView link) {
    public enum Outcome {
        REDIRECT,
        PASSWORD,
        SUSPICIOUS,
        EXPIRED,
        DEACTIVATED,
        BLOCKED,
        UNKNOWN
    }
}
