package waypost.core.link;

import static java.util.Objects.requireNonNull;
import static waypost.core.routing.RoutingPart.FALLBACK;
import static waypost.core.routing.RoutingPart.FORWARD_QUERY;
import static waypost.core.routing.RoutingPart.REDIRECT_STATUS;
import static waypost.core.routing.RoutingPart.RULES;
import static waypost.core.routing.RoutingPart.SPLIT;
import static waypost.core.routing.RoutingPart.UTM;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.Placeholders;
import waypost.core.campaign.Template;
import waypost.core.http.Destination;
import waypost.core.routing.Os;
import waypost.core.routing.Routing;
import waypost.core.routing.RoutingPart;
import waypost.core.routing.Rule;
import waypost.core.routing.Utm;
import waypost.core.routing.Variant;
import waypost.core.routing.Viewer;

/**
 * The routing that a tap follows: the link's own parts, else its campaign's, with the link's values filled in. Nothing is
 * filled until it is asked for, since a tap needs one destination of up to sixty.
 *
 * @param variantName the recipient's variant of the campaign's split, which may no longer have it
 */
public record EffectiveRouting(
        LinkSettings link,
        @Nullable CampaignSettings campaign,
        @Nullable String variantName) {
    /** Where the link leads when no rule, and no split of its own, says otherwise, before UTM fields. */
    public Destination destination() {
        if (link.destination() != null) {
            return link.destination();
        }
        Variant variant = variant();
        return variant == null
                ? requireNonNull(campaign).destination().fill(link.values())
                : fill(SPLIT, variant.destination());
    }

    public int redirectStatus() {
        return sourceOf(REDIRECT_STATUS).redirectStatus();
    }

    public boolean forwardQuery() {
        return sourceOf(FORWARD_QUERY).forwardQuery();
    }

    /** Field by field, so that a link can change one and keep the campaign's others. They are encoded when they are added. */
    public @Nullable Utm utm() {
        Utm own = link.ownRouting().utm();
        if (own != null && !link.values().isEmpty()) {
            own = own.map(text -> Placeholders.fill(text, link.values()::get));
        }
        Utm shared = shared().utm();
        if (shared == null) {
            return own;
        }
        Utm filled =
                shared.map(text -> Placeholders.fill(text, name -> link.values().getOrDefault(name, "")));
        return own == null ? filled : own.over(filled);
    }

    /** Before UTM fields. */
    public @Nullable Destination fallback() {
        Destination fallback = sourceOf(FALLBACK).fallback();
        return fallback == null ? null : fill(FALLBACK, fallback);
    }

    /** Where a live link sends one viewer at one time. */
    public Route route(Viewer viewer, Instant now) {
        Utm utm = utm();
        List<Rule> rules = sourceOf(RULES).rules();
        for (int i = 0; i < rules.size(); i++) {
            if (rules.get(i).matches(viewer, now)) {
                return routeTo(with(utm, fill(RULES, rules.get(i).destination())), i, List.of());
            }
        }
        Variant kept = variant();
        List<Variant> split = kept == null ? link.ownRouting().split() : List.of(kept);
        if (split.isEmpty()) {
            return routeTo(with(utm, destination()), null, split);
        }
        List<Variant> filled = split.stream()
                .map(variant -> variant.leadingTo(with(utm, fill(SPLIT, variant.destination()))))
                .toList();
        return routeTo(filled.getFirst().destination(), null, filled);
    }

    /**
     * How a viewer who would take this route gets to the link's app, if it has one for the system. The link's own split
     * is left out, since nobody knows whether such a viewer will see a variant.
     */
    @Nullable
    AppRoute routeToApp(Os os, Route route) {
        AppTargets apps = link.app();
        if (apps == null) {
            return null;
        }
        Route web = route.split().size() > 1 ? routeTo(with(utm(), destination()), null, List.of()) : route;
        if (os == Os.ANDROID && apps.android() != null) {
            return new AppRoute(inApp(apps.android().url()), apps.android().packageName(), null, web);
        }
        if (os == Os.IOS && apps.ios() != null) {
            String store = apps.ios().storeUrl();
            return new AppRoute(inApp(apps.ios().url()), null, store == null ? null : inApp(store), web);
        }
        return null;
    }

    private Destination inApp(String url) {
        return with(utm(), link.fill(new Destination(url)));
    }

    /** Where an expired link sends a viewer, if anywhere. */
    @Nullable
    Route routeToFallback() {
        Destination fallback = fallback();
        return fallback == null ? null : routeTo(with(utm(), fallback), null, List.of());
    }

    /** The earlier of {@code latest} and the next time at which a rule starts or ends. */
    @Nullable
    Instant nextChange(Instant now, @Nullable Instant latest) {
        Instant next = latest;
        for (Rule rule : sourceOf(RULES).rules()) {
            Instant edge = rule.from() != null && rule.from().isAfter(now) ? rule.from() : rule.until();
            if (edge != null && edge.isAfter(now) && (next == null || edge.isBefore(next))) {
                next = edge;
            }
        }
        return next;
    }

    /** What a link outside any campaign would need, beside {@link #destination}, to behave in the same way. */
    public Routing standalone() {
        return new Routing(
                redirectStatus(),
                forwardQuery(),
                utm(),
                sourceOf(RULES).rules().stream()
                        .map(rule -> rule.leadingTo(fill(RULES, rule.destination())))
                        .toList(),
                link.ownRouting().split().stream()
                        .map(variant -> variant.leadingTo(link.fill(variant.destination())))
                        .toList(),
                fallback());
    }

    /** The parts that the campaign has set and that shape this link's taps. */
    public List<RoutingPart> inherited() {
        return Arrays.stream(RoutingPart.values())
                .filter(part -> switch (part) {
                    case SPLIT -> variant() != null;
                    case UTM -> !Objects.equals(utm(), new EffectiveRouting(link, null, null).utm());
                    default -> part.isSetIn(shared()) && link.follows(part);
                })
                .toList();
    }

    /** Everywhere that the link can lead. The other variants count too, so that a block stops a campaign's links alike. */
    public Stream<Destination> destinations() {
        return destinations(_ -> true);
    }

    /** As {@link #destinations()}, with those that fail a test left as they are written, which keeps their hosts. */
    Stream<Destination> destinations(Predicate<Destination> needsValues) {
        Destination main = link.destination() != null
                ? link.destination()
                : new Destination(requireNonNull(campaign).destination().url());
        Stream.Builder<Destination> all = Stream.builder();
        all.add(
                link.destination() == null && needsValues.test(main)
                        ? new Template(main.url()).fill(link.values())
                        : main);
        for (Rule rule : sourceOf(RULES).rules()) {
            all.add(fillIf(needsValues, RULES, rule.destination()));
        }
        for (Variant variant : sourceOf(SPLIT).split()) {
            all.add(fillIf(needsValues, SPLIT, variant.destination()));
        }
        if (link.app() != null) {
            link.app().destinations().forEach(own -> all.add(needsValues.test(own) ? link.fill(own) : own));
        }
        Destination fallback = sourceOf(FALLBACK).fallback();
        return (fallback == null ? all : all.add(fillIf(needsValues, FALLBACK, fallback))).build();
    }

    /** The destinations that nobody has checked in this form: the campaign's main one, and those that values have changed. */
    public Stream<Destination> filledDestinations() {
        List<Destination> written = destinations(_ -> false).toList();
        List<Destination> filled = destinations().toList();
        return IntStream.range(0, filled.size())
                .filter(i ->
                        (i == 0 && link.destination() == null) || !filled.get(i).equals(written.get(i)))
                .mapToObj(filled::get);
    }

    private @Nullable Variant variant() {
        if (variantName != null && link.follows(SPLIT)) {
            for (Variant variant : shared().split()) {
                if (variant.name().equals(variantName)) {
                    return variant;
                }
            }
        }
        return null;
    }

    private Routing shared() {
        return campaign == null ? Routing.PLAIN : campaign.effectiveRouting();
    }

    private Routing sourceOf(RoutingPart part) {
        return campaign != null && link.follows(part) ? shared() : link.ownRouting();
    }

    private Destination fillIf(Predicate<Destination> test, RoutingPart part, Destination written) {
        return test.test(written) ? fill(part, written) : written;
    }

    private Destination fill(RoutingPart part, Destination written) {
        return link.chooses(part) ? link.fill(written) : new Template(written.url()).fill(link.values());
    }

    private Route routeTo(Destination destination, @Nullable Integer rule, List<Variant> split) {
        return new Route(destination, rule, split, redirectStatus(), forwardQuery());
    }

    private static Destination with(@Nullable Utm utm, Destination destination) {
        return utm == null ? destination : utm.addTo(destination);
    }
}
