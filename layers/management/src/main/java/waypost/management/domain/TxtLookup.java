package waypost.management.domain;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one look-up of a domain's TXT records came to.
 *
 * @param error why DNS gave no answer, in words for the brand
 * @param values the records at the name
 */
public record TxtLookup(
        @JsonProperty("at") Instant at,
        @JsonProperty("error") @Nullable String error,
        @JsonProperty("values") List<String> values) {
    private static final int MAX_VALUES_KEPT = 10;
    private static final int MAX_LENGTH_KEPT = 100;

    /** Small enough to store, whatever DNS holds. Proofs are kept before other records. */
    public TxtLookup abridged() {
        return new TxtLookup(
                at,
                error,
                values.stream()
                        .sorted(Comparator.comparing(
                                        (String value) -> !value.startsWith(DomainRegistration.PROOF_PREFIX))
                                .thenComparing(Comparator.naturalOrder()))
                        .limit(MAX_VALUES_KEPT)
                        .map(value ->
                                value.length() > MAX_LENGTH_KEPT ? value.substring(0, MAX_LENGTH_KEPT) + "…" : value)
                        .toList());
    }
}
