package waypost.bulk.linkfile;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.link.AppTargets;
import waypost.core.link.LinkPreview;
import waypost.management.link.LinkRequest;

/** Gathers the fields that an imported row can give. */
public final class LinkRequestBuilder {
    private static final LinkRequest EMPTY = LinkRequest.empty();

    private @Nullable String destination;
    private @Nullable String sender;
    private @Nullable Instant expiresAt;
    private @Nullable String title;
    private List<String> tags = List.of();
    private @Nullable Long maxClicks;
    private @Nullable String folder;
    private @Nullable String externalId;
    private Map<String, String> metadata = Map.of();
    private @Nullable LinkPreview preview;
    private @Nullable AppTargets app;
    private LinkRequest routing = EMPTY;

    LinkRequestBuilder() {}

    public LinkRequestBuilder destination(@Nullable String value) {
        destination = value;
        return this;
    }

    public LinkRequestBuilder sender(@Nullable String value) {
        sender = value;
        return this;
    }

    public LinkRequestBuilder expiresAt(@Nullable Instant value) {
        expiresAt = value;
        return this;
    }

    public LinkRequestBuilder title(@Nullable String value) {
        title = value;
        return this;
    }

    public LinkRequestBuilder tags(List<String> value) {
        tags = value;
        return this;
    }

    public LinkRequestBuilder maxClicks(@Nullable Long value) {
        maxClicks = value;
        return this;
    }

    public LinkRequestBuilder folder(@Nullable String value) {
        folder = value;
        return this;
    }

    public LinkRequestBuilder externalId(@Nullable String value) {
        externalId = value;
        return this;
    }

    public LinkRequestBuilder metadata(Map<String, String> value) {
        metadata = value;
        return this;
    }

    public LinkRequestBuilder preview(@Nullable LinkPreview value) {
        preview = value;
        return this;
    }

    public LinkRequestBuilder app(@Nullable AppTargets value) {
        app = value;
        return this;
    }

    /** Takes another request's redirect status, query forwarding, UTM fields, rules, split and fallback. */
    public LinkRequestBuilder routingOf(LinkRequest other) {
        routing = other;
        return this;
    }

    public LinkRequest build() {
        return new LinkRequest(
                destination,
                null,
                null,
                sender,
                expiresAt,
                null,
                Map.of(),
                title,
                tags,
                routing.redirectStatus(),
                routing.forwardQuery(),
                routing.utm(),
                routing.rules(),
                routing.split(),
                null,
                maxClicks,
                routing.fallback(),
                folder,
                externalId,
                metadata,
                preview,
                app,
                null);
    }
}
