package waypost.bulk.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import waypost.core.http.Destination;
import waypost.management.job.LinkChange;

/** Gives the destinations on one host another. Every other byte of them stays, and subdomains are other hosts. */
record HostMove(LinkChange.Replacement hosts) {
    boolean covers(Destination destination) {
        return destination.host().filter(hosts.from()::equals).isPresent();
    }

    /** Changes a link's request in place. */
    void applyTo(ObjectNode request) {
        move(request, "destination");
        move(request, "fallback");
        move(request.at("/app/android"), "url");
        move(request.at("/app/ios"), "url");
        move(request.at("/app/ios"), "storeUrl");
        Stream.of("rules", "split")
                .flatMap(list -> request.path(list).valueStream())
                .forEach(entry -> move(entry, "destination"));
    }

    private void move(JsonNode holder, String field) {
        String url = holder.path(field).asText("");
        Matcher start = Pattern.compile("(https?://)" + Pattern.quote(hosts.from()) + "\\.?(?=[:/?#]|$)")
                .matcher(url);
        if (start.lookingAt()) {
            ((ObjectNode) holder).put(field, start.group(1) + hosts.to() + url.substring(start.end()));
        }
    }
}
