package waypost.management.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;

/** Says where an answer would otherwise mislead. It is worked out for each answer, and never stored. */
public record Warning(
        @JsonPropertyDescription("Stable, for programs") String code,

        @JsonPropertyDescription("A whole sentence, for people")
        String detail) {}
