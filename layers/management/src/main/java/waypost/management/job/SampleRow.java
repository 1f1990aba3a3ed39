package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Stored;

/** One of the first rows of a dry run's file, and where its link would lead. */
public record SampleRow(
        @JsonProperty("row") long row,

        @JsonProperty("values") @JsonPropertyDescription("The cells of the columns that are used, cut short if long")
        Map<String, String> values,

        @JsonProperty("variant") @Nullable String variant,

        @JsonProperty("destination")
        @JsonPropertyDescription("With its UTM fields, for a viewer whom no rule matches")
        @Nullable
        String destination,

        @JsonProperty("error") @Nullable String error)
        implements Stored {}
