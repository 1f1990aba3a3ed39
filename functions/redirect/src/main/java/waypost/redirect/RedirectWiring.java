package waypost.redirect;

import java.time.Clock;
import java.time.Duration;
import waypost.core.backend.Settings;
import waypost.core.stop.LimitedDevices;
import waypost.core.stop.StopListReader;
import waypost.core.stop.Suspects;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Tables;

/** Builds the redirect function's objects. Of the backend it has only the tables, which are all that it may read. */
final class RedirectWiring {
    private static final Duration READ_LIFETIME = Duration.ofSeconds(5);

    private RedirectWiring() {}

    static TapService taps(Tables tables, Settings settings, Clock clock) {
        RecentReads links = new RecentReads(tables, clock, READ_LIFETIME);
        // Campaigns and domains have their own cache, so that a stream of personal links does not push them out.
        RecentReads shared = new RecentReads(tables, clock, READ_LIFETIME);
        return new TapService(
                links,
                shared,
                new StopListReader(tables, clock, READ_LIFETIME),
                new LimitedDevices(tables, new Suspects(settings.addressKey()), clock),
                new ReportLinks(settings.apiUrl(), shared),
                new Arrivals(new PreviewPage(settings.isLocal() ? settings.sharedUrl() : null)),
                clock);
    }
}
