package waypost.management.search;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.link.LinkKey;
import waypost.core.storage.Stored;

/**
 * What a search asks the warehouse: which of a brand's single and imported links may have all the words.
 *
 * @param words as {@link SearchText} spells them
 * @param after the last place of the answer before, if any
 */
public record WordQuestion(
        @JsonProperty("brandId") String brandId,
        @JsonProperty("words") List<String> words,
        @JsonProperty("after") @Nullable String after)
        implements Stored {
    public static final String TASK = "search-links";

    /** They fit an item, even with the longest codes. */
    public static final int MAX_CANDIDATES = 2000;

    /**
     * It has every link that matches, and may have others.
     *
     * @param places {@code KIND#TIME#LINK}, in falling order: single links newest first, and then imported ones
     */
    public record Candidates(@JsonProperty("places") List<String> places) implements Stored {
        public static LinkKey linkAt(String place) {
            return LinkKey.fromId(place.split("#", 3)[2]);
        }

        public boolean hasMore() {
            return places.size() >= MAX_CANDIDATES;
        }
    }
}
