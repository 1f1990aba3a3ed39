package waypost.manage.brand;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.management.brand.Brand;

/** A brand as the API shows it. */
public record BrandView(
        String id,
        String name,
        List<String> destinationHosts,
        List<String> appSchemes,
        ZoneId timeZone,
        @Nullable Integer defaultExpiryDays,
        long requestsPerMinute,
        @Nullable Long linksPerMonth,

        @JsonPropertyDescription("Why the brand is suspended, if it is") @Nullable
        String suspension,

        Instant createdAt,

        @JsonPropertyDescription("The brand's first admin key, shown only when the brand is created")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String apiKey) {
    public static BrandView of(Brand brand) {
        return of(brand, null);
    }

    static BrandView of(Brand brand, @Nullable String apiKey) {
        return new BrandView(
                brand.id(),
                brand.name(),
                brand.destinationHosts(),
                brand.appSchemes(),
                brand.timeZone(),
                brand.defaultExpiryDays(),
                brand.requestsPerMinute(),
                brand.linksPerMonth(),
                brand.suspension(),
                brand.createdAt(),
                apiKey);
    }
}
