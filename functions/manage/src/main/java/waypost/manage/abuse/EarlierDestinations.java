package waypost.manage.abuse;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import waypost.core.http.Destination;
import waypost.core.link.LinkContext;
import waypost.core.storage.SortKeys;
import waypost.management.abuse.BlockTarget;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;

/** Tells from the audit log where a link led, for reports that an earlier release stored without that. */
public final class EarlierDestinations {
    private static final int MAX_CHANGES = 20;

    private final AuditLog audit;

    public EarlierDestinations(AuditLog audit) {
        this.audit = audit;
    }

    /** For times from {@code since} on. It gives none for a time before the target's last 20 changes. */
    Function<Instant, List<String>> of(BlockTarget target, LinkContext now, Instant since) {
        List<AuditEntry> newestFirst = audit.ofSubject(target.id(), SortKeys.of(since), "~", MAX_CHANGES)
                .map(AuditLog.Logged::entry)
                .toList();
        // Such a link follows its campaign's template, whose changes are not among its own.
        boolean untold = target.scope() == BlockTarget.Scope.LINK
                && now.link().settings().destination() == null;
        return time -> {
            List<AuditEntry> later = newestFirst.stream()
                    .filter(entry -> entry.at().isAfter(time))
                    .toList();
            if (untold || later.size() == MAX_CHANGES) {
                return List.of();
            }
            JsonNode before = later.isEmpty() ? null : later.getLast().before();
            return KeptReports.shortened(
                    before == null ? now.destinations().map(Destination::url) : destinationsIn(before));
        };
    }

    private static Stream<String> destinationsIn(JsonNode view) {
        Stream<JsonNode> routes = Stream.of(
                        Stream.of(view),
                        view.path("rules").valueStream(),
                        view.path("split").valueStream())
                .flatMap(Function.identity())
                .map(part -> part.path("destination"));
        return Stream.concat(
                        routes,
                        Stream.of("/fallback", "/app/android/url", "/app/ios/url", "/app/ios/storeUrl")
                                .map(view::at))
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText);
    }
}
