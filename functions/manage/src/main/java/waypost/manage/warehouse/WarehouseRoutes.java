package waypost.manage.warehouse;

import waypost.api.Router;
import waypost.office.Office;

/** Usage, the click feed and the daily close. */
public final class WarehouseRoutes {
    private WarehouseRoutes() {}

    public static void addTo(Router router, Office office) {}
}
