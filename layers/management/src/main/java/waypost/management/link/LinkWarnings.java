package waypost.management.link;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.json.Json;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkSettings;
import waypost.core.routing.Routing;
import waypost.core.routing.Rule;
import waypost.core.routing.Utm;
import waypost.core.routing.Variant;
import waypost.management.api.Warning;

/** Says which of a link's settings have no effect, and what an edit did not achieve. */
public final class LinkWarnings {
    private static final int MAX_HOSTS_NAMED = 3;

    private final List<Warning> warnings = new ArrayList<>();
    private final LinkContext link;
    private final LinkSettings settings;
    private final Routing routing;
    /** The link before an edit; else the same link. */
    private final LinkContext before;

    private final Instant now;

    private LinkWarnings(LinkContext before, LinkContext link, Instant now) {
        this.link = link;
        this.settings = link.link().settings();
        this.routing = settings.effectiveRouting();
        this.before = before;
        this.now = now;
    }

    /** Those that hold for as long as the settings do. */
    static List<Warning> ofSettings(LinkContext link, Instant now) {
        LinkWarnings found = new LinkWarnings(link, link, now);
        if (!link.link().restrictions().deleted()) {
            found.addSettings();
        }
        return found.warnings;
    }

    /**
     * For the answer to a change. A new link is its own {@code before}.
     *
     * @param given whether the request set or cleared a field
     */
    static List<Warning> ofChange(LinkContext before, LinkContext link, Predicate<String> given, Instant now) {
        LinkWarnings found = new LinkWarnings(before, link, now);
        if (link.link().restrictions().deleted()) {
            // Only a repeated request is answered with a deleted link.
            return List.of(new Warning("deleted", "The link has since been deleted, and does not redirect."));
        }
        found.addState();
        found.addInherited(given);
        found.addSettings();
        return found.warnings;
    }

    public static Warning dotlessHost(Destination destination) {
        return new Warning(
                "host_without_dot",
                "The host “" + destination.host().orElseThrow()
                        + "” has no dot, so most people cannot open it. Check the address for a slip.");
    }

    /** An end that this edit brought has a code of its own, so that a client can ask first. */
    private void addState() {
        boolean newExpiry = !link.expiresAt().equals(before.expiresAt());
        boolean newCap =
                !Objects.equals(settings.maxClicks(), before.link().settings().maxClicks());
        for (Warning warning : StateWarnings.ofLink(link, now)) {
            if (newExpiry && warning.code().equals("expired")) {
                add(
                        "expiry_passed",
                        "The expiry is in the past, so the link ends at once. " + StateWarnings.afterEnd(link));
            } else if (newCap && warning.code().equals("cap_reached")) {
                add(
                        "cap_passed",
                        String.format(
                                Locale.ROOT,
                                "The link's clicks, %,d so far, already reach a cap of %,d, so it ends at once. %s",
                                link.link().restrictions().clicksAtCap(),
                                settings.maxClicks(),
                                StateWarnings.afterEnd(link)));
            } else {
                warnings.add(warning);
            }
        }
    }

    private void addInherited(Predicate<String> given) {
        if (given.test("expiresAt")
                && settings.expiresAt() == null
                && link.expiresAt().isPresent()) {
            add(
                    "campaign_expiry_applies",
                    "The link still expires: with no expiry of its own, it takes its campaign's. Give it a later one, or clear the campaign's.");
        }
        if (given.test("sender") && settings.sender() == null && link.sender().isPresent()) {
            add(
                    "campaign_sender_applies",
                    "The link still has a sender header: with none of its own, it takes its campaign's, "
                            + link.sender().orElseThrow() + ".");
        }
    }

    private void addSettings() {
        link.destinations()
                .filter(Destination::hasDotlessHost)
                .map(LinkWarnings::dotlessHost)
                .distinct()
                .limit(MAX_HOSTS_NAMED)
                .forEach(warnings::add);
        addUnusedDestinations();
        warnings.addAll(RuleWarnings.of(link, now));
        addOverriddenUtm();
        addUnusedValues();
        if (routing.fallback() != null && link.expiresAt().isEmpty() && settings.maxClicks() == null) {
            add(
                    "fallback_unused",
                    "The "
                            + ifNew(each ->
                                    each.link().settings().effectiveRouting().fallback())
                            + "fallback is never used, because the link has no expiry and no cap on clicks.");
        }
    }

    /** Every link needs a destination, so one that merely repeats a rule's or a variant's misleads nobody. */
    private void addUnusedDestinations() {
        String name = "The " + ifNew(LinkContext::destination) + "destination";
        boolean changed = !link.destination().equals(before.destination());
        if (RuleWarnings.takeEveryone(routing.rules(), now)) {
            String why = " gets no taps at present, because the rules send everyone elsewhere.";
            if (changed || routing.rules().stream().map(Rule::destination).noneMatch(link.destination()::equals)) {
                add("destination_unused", name + why);
            }
            if (!routing.split().isEmpty()) {
                add(
                        "split_unused",
                        "The "
                                + ifNew(each -> each.link()
                                        .settings()
                                        .effectiveRouting()
                                        .split()) + "split" + why);
            }
        } else if (!routing.split().isEmpty()) {
            if (routing.split().stream().map(Variant::destination).noneMatch(link.destination()::equals)) {
                add(
                        "destination_unused",
                        name
                                + " gets no taps, because the split sends everyone to its variants. Change those, or remove the split.");
            } else if (changed
                    && routing.split()
                            .equals(before.link().settings().effectiveRouting().split())) {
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
        BiConsumer<String, Destination> look = (place, destination) -> utm.overriddenBy(destination)
                .forEach(name ->
                        places.computeIfAbsent(name, _ -> new ArrayList<>()).add(place));
        if (routing.split().isEmpty()) {
            look.accept("the destination", link.destination());
        }
        for (int i = 0; i < routing.rules().size(); i++) {
            look.accept("rule " + (i + 1), routing.rules().get(i).destination());
        }
        routing.split().forEach(variant -> look.accept("variant " + variant.name(), variant.destination()));
        if (routing.fallback() != null) {
            look.accept("the fallback", routing.fallback());
        }
        places.forEach((name, where) -> {
            String field = name.substring("utm_".length());
            add(
                    "utm_overridden",
                    "The UTM " + field + " “" + Json.tree(utm).path(field).asText() + "” is not added to "
                            + String.join(", ", where) + ", where the address has its own " + name + ".");
        });
    }

    private void addUnusedValues() {
        if (settings.values().isEmpty() || link.campaign() == null) {
            return;
        }
        if (settings.destination() != null) {
            add(
                    "values_unused",
                    "The link has a destination of its own, so it does not follow its campaign's, and its "
                            + ifNew(each -> each.link().settings().values()) + "values are not used.");
            return;
        }
        List<String> used = link.campaign().settings().destination().placeholders();
        settings.values().forEach((name, value) -> {
            if (!used.contains(name)
                    && !value.equals(before.link().settings().values().get(name))) {
                add(
                        "values_unused",
                        "The new value for {" + name
                                + "} is not used, because the campaign's destination no longer has it.");
            }
        });
    }

    /** Words a warning differently if the edit changed its subject, so that it does not pass for one that was there before. */
    private String ifNew(Function<LinkContext, @Nullable Object> part) {
        return Objects.equals(part.apply(link), part.apply(before)) ? "" : "new ";
    }

    private void add(String code, String detail) {
        warnings.add(new Warning(code, detail));
    }
}
