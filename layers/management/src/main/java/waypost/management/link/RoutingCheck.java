package waypost.management.link;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.routing.Languages;
import waypost.core.routing.Routing;
import waypost.core.routing.Rule;
import waypost.core.routing.Utm;
import waypost.core.routing.Variant;
import waypost.management.api.Checks;

/** Checks a request's rules, split, UTM fields, status and fallback. */
public final class RoutingCheck {
    private static final int MAX_RULES = 50;
    private static final int MAX_RULE_VALUES = 250;
    private static final int MAX_VARIANTS = 10;
    private static final int MAX_WEIGHT = 10_000;
    private static final int MAX_UTM_LENGTH = 200;
    // Keeps a redirect's headers, which carry the whole split to the edge, within API Gateway's 10 KB.
    private static final int MAX_SPLIT_BYTES = 4096;

    private static final Set<Integer> STATUSES = Set.of(301, 302, 307, 308);
    private static final Set<String> COUNTRIES = Stream.concat(Arrays.stream(Locale.getISOCountries()), Stream.of("XK"))
            .collect(Collectors.toUnmodifiableSet());
    private static final Pattern LANGUAGE = Pattern.compile("[A-Za-z]{2,3}");
    private static final String LANGUAGE_ADVICE = "use a language code without a region, such as hi or pt, or one of "
            + String.join(", ", Languages.WITH_REGION) + "; for any other region, add a country to the rule";
    private static final Pattern VARIANT_NAME = Pattern.compile("[A-Za-z0-9_-]{1,32}");

    private final BiFunction<String, String, Destination> destinations;

    /** {@code destinations} checks a field's text, as a link's destination or as a campaign's template. */
    public RoutingCheck(BiFunction<String, String, Destination> destinations) {
        this.destinations = destinations;
    }

    public static String country(String field, String text) {
        String country = text.toUpperCase(Locale.ROOT);
        if (!COUNTRIES.contains(country)) {
            throw Problem.invalid(field, "use a two-letter ISO 3166 country code, such as IN or GB");
        }
        return country;
    }

    public static String language(String field, String text) {
        return Languages.WITH_REGION.stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseGet(() ->
                        Checks.shape(field, text, LANGUAGE, LANGUAGE_ADVICE).toLowerCase(Locale.ROOT));
    }

    public Routing check(RoutingRequest request) {
        int status = requireNonNullElse(request.redirectStatus(), Routing.PLAIN.redirectStatus());
        if (!STATUSES.contains(status)) {
            throw Problem.invalid("redirectStatus", "use 301, 302, 307 or 308");
        }
        Routing routing = new Routing(
                status,
                requireNonNullElse(request.forwardQuery(), Routing.PLAIN.forwardQuery()),
                request.utm() == null ? null : utm(request.utm()),
                Checks.each("rules", request.rules(), MAX_RULES, this::rule),
                Checks.each("split", request.split(), MAX_VARIANTS, this::variant),
                request.fallback() == null ? null : destinations.apply("fallback", request.fallback()));
        checkSplit(routing);
        return routing;
    }

    private Rule rule(String field, Rule rule) {
        if (rule.countries().isEmpty()
                && rule.os().isEmpty()
                && rule.languages().isEmpty()
                && rule.from() == null
                && rule.until() == null) {
            throw Problem.invalid(field, "give at least one condition: a country, a system, a language or a time");
        }
        if (rule.from() != null && rule.until() != null && !rule.from().isBefore(rule.until())) {
            throw Problem.invalid(field + ".until", "this must come after the rule's start");
        }
        return new Rule(
                Checks.each(field + ".countries", rule.countries(), MAX_RULE_VALUES, RoutingCheck::country),
                rule.os().stream().distinct().toList(),
                Checks.each(field + ".languages", rule.languages(), MAX_RULE_VALUES, RoutingCheck::language),
                rule.from(),
                rule.until(),
                destinations.apply(field + ".destination", rule.destination().url()));
    }

    private Variant variant(String field, Variant variant) {
        return new Variant(
                Checks.shape(field + ".name", variant.name(), VARIANT_NAME, "use 1 to 32 letters, digits, '-' or '_'"),
                (int) Checks.range(field + ".weight", variant.weight(), 1, MAX_WEIGHT),
                destinations.apply(field + ".destination", variant.destination().url()));
    }

    static void checkSplit(Routing routing) {
        List<Variant> split = routing.split();
        if (split.size() == 1 || split.stream().map(Variant::name).distinct().count() < split.size()) {
            throw Problem.invalid("split", "give at least two variants, each with a name of its own");
        }
        if (split.stream()
                        .mapToInt(variant ->
                                routing.withUtm(variant.destination()).url().length())
                        .sum()
                > MAX_SPLIT_BYTES) {
            throw Problem.invalid(
                    "split",
                    "the destinations, with their UTM fields, are limited to " + MAX_SPLIT_BYTES + " bytes together");
        }
    }

    private static @Nullable Utm utm(Utm given) {
        Utm utm = new Utm(
                Checks.optionalText("utm.source", given.source(), MAX_UTM_LENGTH),
                Checks.optionalText("utm.medium", given.medium(), MAX_UTM_LENGTH),
                Checks.optionalText("utm.campaign", given.campaign(), MAX_UTM_LENGTH),
                Checks.optionalText("utm.term", given.term(), MAX_UTM_LENGTH),
                Checks.optionalText("utm.content", given.content(), MAX_UTM_LENGTH));
        int bytes = utm.encodedLength();
        if (bytes > Utm.MAX_BYTES) {
            throw Problem.invalid(
                    "utm", "the fields are limited to " + Utm.MAX_BYTES + " bytes together, once encoded");
        }
        return bytes == 0 ? null : utm;
    }
}
