package waypost.manage.domains;

import waypost.api.Router;
import waypost.office.Office;

/** Branded domains. */
public final class DomainRoutes {
    private DomainRoutes() {}

    public static void addTo(Router router, Office office) {}
}
