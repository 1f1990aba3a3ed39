package waypost.manage.brand;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.stop.Hold;
import waypost.management.api.Warning;
import waypost.management.brand.Brand;

/** A brand as the API shows it. */
public record BrandView(
        String id,
        String name,

        @JsonPropertyDescription("blocked if its links are, whether or not it is suspended too")
        State state,

        List<String> destinationHosts,
        List<String> appSchemes,
        ZoneId timeZone,
        @Nullable Integer defaultExpiryDays,
        long requestsPerMinute,
        @Nullable Long linksPerMonth,

        @JsonPropertyDescription("Why the brand is suspended, if it is") @Nullable
        String suspension,

        @JsonPropertyDescription("Why all of the brand's links are blocked, if they are") @Nullable
        String block,

        @JsonPropertyDescription("The id of that block") @Nullable
        String blockId,

        Instant createdAt,

        @JsonPropertyDescription("The brand's first admin key, shown only when the brand is created")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String apiKey,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Warning> warnings) {
    public enum State {
        ACTIVE,
        SUSPENDED,
        BLOCKED
    }

    static BrandView of(Brand brand, Optional<Hold> block, @Nullable String apiKey) {
        State unblocked = brand.suspension() == null ? State.ACTIVE : State.SUSPENDED;
        return new BrandView(
                brand.id(),
                brand.name(),
                block.isPresent() ? State.BLOCKED : unblocked,
                brand.destinationHosts(),
                brand.appSchemes(),
                brand.timeZone(),
                brand.defaultExpiryDays(),
                brand.requestsPerMinute(),
                brand.linksPerMonth(),
                brand.suspension(),
                block.map(Hold::reason).orElse(null),
                block.map(Hold::id).orElse(null),
                brand.createdAt(),
                apiKey,
                List.of());
    }

    /** The answer to a repeated request. Only a key's hash is stored, so the first key cannot be given twice. */
    BrandView madeEarlier() {
        String detail = "The brand “" + name
                + "” was made by an earlier attempt, and its first key cannot be shown again. If nobody saw it, rotate “First key” among the brand's keys.";
        return new BrandView(
                id,
                name,
                state,
                destinationHosts,
                appSchemes,
                timeZone,
                defaultExpiryDays,
                requestsPerMinute,
                linksPerMonth,
                suspension,
                block,
                blockId,
                createdAt,
                null,
                List.of(new Warning("key_not_shown", detail)));
    }
}
