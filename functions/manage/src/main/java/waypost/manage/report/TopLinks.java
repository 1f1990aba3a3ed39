package waypost.manage.report;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import waypost.management.api.Warning;

/** A campaign's or a brand's most clicked links. */
public record TopLinks(
        @JsonPropertyDescription("Most clicks first.") List<TopLink> items,

        @JsonPropertyDescription("The time up to which the answer is complete.")
        Instant asOf,

        List<Warning> warnings) {}
