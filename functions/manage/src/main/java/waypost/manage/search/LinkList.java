package waypost.manage.search;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.management.api.SchemaName;
import waypost.management.api.Warning;
import waypost.management.link.LinkView;

/** A page of links. */
@SchemaName("LinkPage")
record LinkList(
        List<LinkView> items,

        @JsonPropertyDescription("Null on the last page") @Nullable
        String nextCursor,

        @JsonPropertyDescription("Present if the list is less complete or less narrow than it seems")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @Nullable
        List<Warning> warnings) {}
