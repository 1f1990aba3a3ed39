package waypost.management.link;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import waypost.core.http.Destination;
import waypost.core.json.Json;
import waypost.core.routing.Routing;
import waypost.core.routing.Rule;
import waypost.core.routing.Utm;
import waypost.core.routing.Variant;
import waypost.management.api.Warning;

/** Says which parts of a link's or a campaign's routing have no effect. */
public final class RoutingWarnings {
    private static final int MAX_HOSTS_NAMED = 3;

    /** A link or a campaign, as far as these warnings go. */
    public record Routed(Destination destination, Routing routing, Optional<Instant> expiresAt, boolean hasApp) {
        public Routed(Destination destination, Routing routing, Optional<Instant> expiresAt) {
            this(destination, routing, expiresAt, false);
        }
    }

    private final List<Warning> warnings = new ArrayList<>();
    private final Routed before;
    private final Routed routed;
    private final Routing routing;
    private final Instant now;

    private RoutingWarnings(Routed before, Routed routed, Instant now) {
        this.before = before;
        this.routed = routed;
        this.routing = routed.routing();
        this.now = now;
    }

    /** What has not been edited is its own {@code before}. */
    public static List<Warning> of(String noun, Routed before, Routed routed, Instant now) {
        RoutingWarnings found = new RoutingWarnings(before, routed, now);
        found.addUnusedDestinations();
        found.warnings.addAll(RuleWarnings.of(noun, found.routing.rules(), routed.expiresAt(), now));
        found.addOverriddenUtm();
        return found.warnings;
    }

    public static List<Warning> dotlessHosts(Stream<Destination> destinations) {
        return destinations
                .filter(Destination::hasDotlessHost)
                .map(destination -> new Warning(
                        "host_without_dot",
                        "The host “" + destination.host().orElseThrow()
                                + "” has no dot, so most people cannot open it. Check the address for a slip."))
                .distinct()
                .limit(MAX_HOSTS_NAMED)
                .toList();
    }

    /** A destination is required, so one that merely repeats a rule's or a variant's misleads nobody. */
    private void addUnusedDestinations() {
        String name = "The " + ifNew(Routed::destination) + "destination";
        boolean changed = !routed.destination().equals(before.destination());
        if (RuleWarnings.takeEveryone(routing.rules(), now)) {
            String why = " gets no taps at present, because the rules send everyone elsewhere.";
            if (changed || routing.rules().stream().map(Rule::destination).noneMatch(routed.destination()::equals)) {
                add("destination_unused", name + why);
            }
            if (!routing.split().isEmpty()) {
                add("split_unused", "The " + ifNew(each -> each.routing().split()) + "split" + why);
            }
        } else if (!routing.split().isEmpty() && !routed.hasApp()) {
            if (routing.split().stream().map(Variant::destination).noneMatch(routed.destination()::equals)) {
                add(
                        "destination_unused",
                        name
                                + " gets no taps, because the split sends everyone to its variants. Change those, or remove the split.");
            } else if (changed && routing.split().equals(before.routing().split())) {
                add("destination_unused", name + " changes nothing, because the split decides where people go.");
            }
        }
    }

    private void addOverriddenUtm() {
        Utm utm = routing.utm();
        if (utm == null) {
            return;
        }
        Map<String, List<String>> places = new LinkedHashMap<>();
        List<String> closed = new ArrayList<>();
        BiConsumer<String, Destination> look = (place, destination) -> {
            utm.overriddenBy(destination)
                    .forEach(name ->
                            places.computeIfAbsent(name, _ -> new ArrayList<>()).add(place));
            if (utm.hasNoPlaceIn(destination)) {
                closed.add(place);
            }
        };
        if (routing.split().isEmpty()) {
            look.accept("the destination", routed.destination());
        }
        for (int i = 0; i < routing.rules().size(); i++) {
            look.accept("rule " + (i + 1), routing.rules().get(i).destination());
        }
        routing.split().forEach(variant -> look.accept("variant " + variant.name(), variant.destination()));
        if (routing.fallback() != null) {
            look.accept("the fallback", routing.fallback());
        }
        if (!closed.isEmpty()) {
            add(
                    "utm_unused",
                    "The UTM fields are not added to " + String.join(", ", closed)
                            + ". An address such as tel: takes no parameters, and one in Google Play keeps its own referrer.");
        }
        places.forEach((name, where) -> {
            String field = name.substring("utm_".length());
            add(
                    "utm_overridden",
                    "The UTM " + field + " “" + Json.tree(utm).path(field).asText() + "” is not added to "
                            + String.join(", ", where) + ", where the address has its own " + name + ".");
        });
    }

    /** Words a warning differently if the edit changed its subject, so that it does not pass for one that was there before. */
    private String ifNew(Function<Routed, Object> part) {
        return part.apply(routed).equals(part.apply(before)) ? "" : "new ";
    }

    private void add(String code, String detail) {
        warnings.add(new Warning(code, detail));
    }
}
