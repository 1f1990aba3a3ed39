package waypost.manage.access;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import waypost.management.api.Warning;

/** What revoking a key would do. */
public record KeyRemoval(
        @JsonPropertyDescription("The key's name") String name, List<Warning> warnings) {}
