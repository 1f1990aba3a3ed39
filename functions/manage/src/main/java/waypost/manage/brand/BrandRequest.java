package waypost.manage.brand;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.management.api.Checks;
import waypost.management.brand.Brand;
import waypost.management.url.HostNames;
import waypost.management.url.Urls;

/** What the operator sets for a brand. */
public record BrandRequest(
        String name,

        @JsonPropertyDescription("shop.example is that host, *.shop.example its subdomains, * any")
        List<String> destinationHosts,

        @JsonPropertyDescription("Schemes besides http and https that links may lead to, such as shopapp")
        List<String> appSchemes,

        @JsonPropertyDescription("An IANA zone for reports, days and months; UTC by default") @Nullable
        ZoneId timeZone,

        @JsonPropertyDescription("How long a single link lives unless it says otherwise") @Nullable
        Integer defaultExpiryDays,

        @JsonPropertyDescription("60,000 by default") @Nullable
        Long requestsPerMinute,

        @JsonPropertyDescription("No limit by default") @Nullable
        Long linksPerMonth) {
    private static final int MAX_NAME_LENGTH = 200;
    private static final int MAX_HOSTS = 200;
    private static final int MAX_SCHEMES = 20;
    private static final int MAX_EXPIRY_DAYS = 36_500;
    private static final long DEFAULT_REQUESTS_PER_MINUTE = 60_000;
    private static final long MAX_ALLOWANCE = 1_000_000_000_000L;
    private static final Pattern SCHEME = Pattern.compile("[a-z][a-z0-9+.-]{1,63}");

    static BrandRequest of(Brand brand) {
        return new BrandRequest(
                brand.name(),
                brand.destinationHosts(),
                brand.appSchemes(),
                brand.timeZone(),
                brand.defaultExpiryDays(),
                brand.requestsPerMinute(),
                brand.linksPerMonth());
    }

    Brand toBrand(String id, Instant createdAt, @Nullable String suspension) {
        if (destinationHosts.isEmpty()) {
            throw Problem.invalid("destinationHosts", "name at least one host, or \"*\" for any");
        }
        return new Brand(
                id,
                Checks.text("name", name, MAX_NAME_LENGTH),
                Checks.each("destinationHosts", destinationHosts, MAX_HOSTS, BrandRequest::hostPattern),
                Checks.each("appSchemes", appSchemes, MAX_SCHEMES, BrandRequest::scheme),
                requireNonNullElse(timeZone, ZoneId.of("UTC")),
                defaultExpiryDays == null
                        ? null
                        : (int) Checks.range("defaultExpiryDays", defaultExpiryDays, 1, MAX_EXPIRY_DAYS),
                Checks.range(
                        "requestsPerMinute",
                        requireNonNullElse(requestsPerMinute, DEFAULT_REQUESTS_PER_MINUTE),
                        1,
                        MAX_ALLOWANCE),
                linksPerMonth == null ? null : Checks.range("linksPerMonth", linksPerMonth, 0, MAX_ALLOWANCE),
                suspension,
                createdAt);
    }

    private static String hostPattern(String field, String pattern) {
        if (pattern.equals("*")) {
            return pattern;
        }
        return pattern.startsWith("*.")
                ? "*." + HostNames.require(field, pattern.substring(2))
                : HostNames.require(field, pattern);
    }

    private static String scheme(String field, String text) {
        String scheme = Checks.shape(
                field, text.toLowerCase(Locale.ROOT), SCHEME, "use a scheme's name without '://', such as shopapp");
        if (Urls.UNSAFE_SCHEMES.contains(scheme)) {
            throw Problem.invalid(field, "'" + scheme + "' is not an app's own scheme, and cannot be registered");
        }
        return scheme;
    }
}
