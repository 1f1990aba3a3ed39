package waypost.management.link;

import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.routing.Rule;
import waypost.core.routing.Utm;
import waypost.core.routing.Variant;

/** The fields with which a link or a campaign is routed, as they are asked for. */
public interface RoutingRequest {
    @Nullable
    Integer redirectStatus();

    @Nullable
    Boolean forwardQuery();

    @Nullable
    Utm utm();

    List<Rule> rules();

    List<Variant> split();

    @Nullable
    String fallback();
}
