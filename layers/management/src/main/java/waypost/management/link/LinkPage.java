package waypost.management.link;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import waypost.core.link.Link;

/** The links of one read, with the cursor that continues after each of them, and after them all if there are more. */
public record LinkPage(
        List<Link> links,
        IntFunction<String> cursorAfter,
        @Nullable String nextCursor) {}
