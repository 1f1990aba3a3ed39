package waypost.redirect;

import java.util.Optional;
import waypost.core.domain.ApiAddress;
import waypost.core.http.Percent;
import waypost.core.storage.RecentReads;
import waypost.core.storage.StorageException;

/** Gives the address of the form for reporting a tapped link, with that link filled in. */
final class ReportLinks {
    private final Optional<String> apiUrl;
    private final RecentReads shared;

    /** Without {@code apiUrl}, it reads the address that housekeeping has stored. */
    ReportLinks(Optional<String> apiUrl, RecentReads shared) {
        this.apiUrl = apiUrl;
        this.shared = shared;
    }

    /** None while the address is unknown or cannot be read: the page matters more than its link. */
    Optional<String> of(TapRequest tap) {
        try {
            return apiUrl.or(() -> shared.get(ApiAddress.KEY, ApiAddress.class).map(ApiAddress::url))
                    .map(url -> url + "/v1/reports/new?shortUrl="
                            + Percent.encodeComponent(tap.host() + tap.request().path()));
        } catch (StorageException unreadable) {
            return Optional.empty();
        }
    }
}
