package waypost.redirect;

import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.domain.SharedHosts;
import waypost.core.http.Request;
import waypost.core.routing.Os;
import waypost.core.routing.Viewer;

/** A viewer's request, read from the headers that the viewer-request function sets. */
record TapRequest(Request request, Domain domain, Viewer viewer) {
    static final String LANGUAGE = "x-waypost-language";

    private static final int MAX_FORM_BYTES = 4096;

    static TapRequest of(Request request, SharedHosts sharedHosts) {
        Viewer viewer = new Viewer(
                known(request, "x-waypost-country"),
                request.header("x-waypost-os").flatMap(Os::parse).orElse(Os.OTHER),
                known(request, LANGUAGE));
        return new TapRequest(
                request, sharedHosts.domainOf(request.header("x-waypost-host").orElse("")), viewer);
    }

    /** The answer to one of the pages' forms. Anything else is treated as a GET, since the edge caches HEAD with it. */
    boolean isPost() {
        return request.method().equals("POST");
    }

    String password() {
        return request.body().length > MAX_FORM_BYTES ? "" : request.form().getOrDefault("password", "");
    }

    String host() {
        return request.header("x-waypost-host").orElse("");
    }

    String address() {
        return request.header("x-waypost-address").orElse("");
    }

    String agent() {
        return request.header("user-agent").orElse("");
    }

    Pages pages() {
        return Pages.in(viewer.language());
    }

    private static @Nullable String known(Request request, String header) {
        return request.header(header).filter(value -> !value.equals("-")).orElse(null);
    }
}
