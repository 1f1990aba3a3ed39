package waypost.manage.stats;

import waypost.api.Router;
import waypost.office.Office;

/** Click statistics. */
public final class StatsRoutes {
    private StatsRoutes() {}

    public static void addTo(Router router, Office office) {}
}
