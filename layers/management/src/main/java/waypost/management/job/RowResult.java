package waypost.management.job;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.Shares;
import waypost.core.link.Code;
import waypost.core.link.LinkKey;
import waypost.core.storage.Stored;

/** One row of a job's result. An export's rows have only cells. A {@code warning} is about a link that the row reused. */
public record RowResult(
        @JsonProperty("row") long row,
        @JsonProperty("cells") List<String> cells,
        @JsonProperty("shortUrl") @Nullable String shortUrl,
        @JsonProperty("error") @Nullable String error,
        @JsonProperty("variant") @Nullable String variant,
        @JsonProperty("warning") @Nullable String warning,
        @JsonProperty("firstLinkId") @Nullable String firstLinkId)
        implements Stored {

    public RowResult(long row, List<String> cells, @Nullable String shortUrl, @Nullable String error) {
        this(row, cells, shortUrl, error, null, null, null);
    }
    /** For a campaign's row that has a link. */
    public LinkKey linkKey(Campaign campaign) {
        String url = requireNonNull(shortUrl);
        return new LinkKey(campaign.domain(), new Code(url.substring(url.lastIndexOf('/') + 1)));
    }

    /** As its link was made. A result that was written before the campaign had a split names none, and its links draw theirs. */
    public Optional<String> variantIn(Campaign campaign, Job job) {
        Shares shares = campaign.firstSplit();
        if (variant != null
                || shortUrl == null
                || shares == null
                || job.requirePlan().layout().hasOwnDestinations(campaign)) {
            return Optional.ofNullable(variant).filter(name -> !name.equals(Shares.NO_VARIANT));
        }
        return shares.pickByCode((firstLinkId == null ? linkKey(campaign) : LinkKey.fromId(firstLinkId))
                .code()
                .folded());
    }

    /** The values by which a recipient can be looked up. */
    public Stream<String> values() {
        return Stream.concat(cells.stream(), Stream.ofNullable(shortUrl));
    }
}
