package waypost.manage.webhooks;

import waypost.api.Router;
import waypost.office.Office;

/** Webhooks. */
public final class WebhookRoutes {
    private WebhookRoutes() {}

    public static void addTo(Router router, Office office) {}
}
