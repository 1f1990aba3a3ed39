package waypost.core.campaign;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Optional;
import waypost.core.routing.Variant;
import waypost.core.storage.Tokens;

/** Divides recipients among the variants of a split, by their weights. */
public record Shares(@JsonProperty("variants") List<Share> variants) {
    /** Stored by a link that was made after its campaign's split was removed, and so is no part of the test. */
    public static final String NO_VARIANT = "";

    private static final int DRAWN_CHARACTERS = 3;

    public record Share(
            @JsonProperty("name") String name,
            @JsonProperty("weight") int weight) {}

    public static Shares of(List<Variant> split) {
        return new Shares(split.stream()
                .map(variant -> new Share(variant.name(), variant.weight()))
                .toList());
    }

    /** The variant on which an evenly spread number falls; none without a split. */
    public Optional<String> pick(long draw) {
        int total = variants.stream().mapToInt(Share::weight).sum();
        int rest = total == 0 ? 0 : Math.floorMod(draw, total);
        for (Share share : variants) {
            rest -= share.weight();
            if (rest < 0) {
                return Optional.of(share.name());
            }
        }
        return Optional.empty();
    }

    /**
     * For a link that stores no variant. The draw is the last three characters of its folded code as a base-62 number whose
     * digits count from 1, as SQL's {@code strpos} does, so that reports can repeat it. Recipients depend on it, so it is fixed.
     */
    public Optional<String> pickByCode(String text) {
        long draw = 0;
        for (int i = Math.max(0, text.length() - DRAWN_CHARACTERS); i < text.length(); i++) {
            draw = draw * Tokens.BASE62.length() + Tokens.BASE62.indexOf(text.charAt(i)) + 1;
        }
        return pick(draw);
    }
}
