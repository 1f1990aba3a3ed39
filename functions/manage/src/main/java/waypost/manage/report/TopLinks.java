package waypost.manage.report;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;

/** A campaign's or a brand's most clicked links. */
public record TopLinks(
        @JsonPropertyDescription("Most clicks first.") List<TopLink> items) {}
