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

    /** What sent the request, as far as the edge's cache key tells it. */
    enum Client {
        BROWSER,
        /** Fetches links to show previews of them. */
        ROBOT,
        /** A browser inside an Android app. */
        WEB_VIEW,
        /** The brand's app, which asks where a link leads. */
        APP
    }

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

    Client client() {
        return switch (request.header("x-waypost-client").orElse("-")) {
            case "robot" -> Client.ROBOT;
            case "webview" -> Client.WEB_VIEW;
            case "app" -> Client.APP;
            default -> Client.BROWSER;
        };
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
