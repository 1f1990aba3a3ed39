package waypost.manage.jobs;

import waypost.api.Router;
import waypost.office.Office;

/** Jobs, imports and exports. */
public final class JobRoutes {
    private JobRoutes() {}

    public static void addTo(Router router, Office office) {}
}
