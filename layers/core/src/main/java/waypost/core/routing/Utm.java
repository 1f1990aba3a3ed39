package waypost.core.routing;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.http.Percent;

/** Campaign parameters that are added to each of a link's destinations. */
public record Utm(
        @JsonProperty("source") @Nullable String source,
        @JsonProperty("medium") @Nullable String medium,
        @JsonProperty("campaign") @Nullable String campaign,
        @JsonProperty("term") @Nullable String term,
        @JsonProperty("content") @Nullable String content) {
    public static final Utm NONE = new Utm(null, null, null, null, null);

    /** Keeps a redirect's headers within API Gateway's 10 KB. */
    public static final int MAX_BYTES = 1024;

    /** What the fields add to a URL. */
    public int encodedLength() {
        return pairs().stream()
                .mapToInt(pair -> pair.isEmpty() ? 0 : pair.length() + 1)
                .sum();
    }

    /** A parameter that the owner wrote into the destination stays as written. Google Play reads them in {@code referrer}. */
    public Destination addTo(Destination destination) {
        if (!destination.isPlayListing() || equals(NONE)) {
            return destination.withParameters(pairs());
        }
        String referrer = pairs().stream()
                .filter(pair -> !pair.isEmpty())
                .map(destination::ownOr)
                .collect(Collectors.joining("&"));
        return destination.withParameters(List.of("referrer=" + Percent.encodeComponent(referrer)));
    }

    /** Whether a destination has no place for the fields: it takes no parameters, or has its own referrer for Play. */
    public boolean hasNoPlaceIn(Destination destination) {
        return addTo(destination).equals(destination)
                && pairs().stream()
                        .filter(pair -> !pair.isEmpty())
                        .anyMatch(pair -> !destination.takesParameters() || !destination.hasParameterOf(pair));
    }

    /** The names of the parameters for which a destination has a value of its own, and another one. */
    public List<String> overriddenBy(Destination destination) {
        return pairs().stream()
                .filter(destination::contradicts)
                .map(pair -> pair.split("=", 2)[0])
                .toList();
    }

    /** The values that are set. */
    public Stream<String> values() {
        return Stream.of(source, medium, campaign, term, content).filter(Objects::nonNull);
    }

    /** With each value that is set changed. One that becomes empty is left out. */
    public Utm map(UnaryOperator<String> change) {
        return new Utm(
                changed(source, change),
                changed(medium, change),
                changed(campaign, change),
                changed(term, change),
                changed(content, change));
    }

    /** With another's value for each field that is not set here. */
    public Utm over(Utm other) {
        return new Utm(
                source == null ? other.source : source,
                medium == null ? other.medium : medium,
                campaign == null ? other.campaign : campaign,
                term == null ? other.term : term,
                content == null ? other.content : content);
    }

    private static @Nullable String changed(@Nullable String value, UnaryOperator<String> change) {
        String result = value == null ? "" : change.apply(value);
        return result.isEmpty() ? null : result;
    }

    private List<String> pairs() {
        return List.of(
                pair("source", source),
                pair("medium", medium),
                pair("campaign", campaign),
                pair("term", term),
                pair("content", content));
    }

    private static String pair(String name, @Nullable String value) {
        return value == null ? "" : "utm_" + name + "=" + Percent.encodeComponent(value);
    }
}
