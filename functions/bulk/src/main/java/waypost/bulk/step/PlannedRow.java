package waypost.bulk.step;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.bulk.sheet.Row;
import waypost.core.http.Destination;
import waypost.core.link.Link;
import waypost.core.link.LinkSettings;
import waypost.core.storage.Stored;
import waypost.management.job.RowResult;

/**
 * A row as it waits in a chunk. It is checked once, when it is read: were it checked on each run, a change to the brand's
 * rules between two runs could leave a link that the result calls an error.
 *
 * @param destination a recipient's own, in place of the campaign's template
 * @param links those that an imported row asks for
 */
public record PlannedRow(
        @JsonProperty("row") long row,
        @JsonProperty("cells") List<String> cells,
        @JsonProperty("error") @Nullable String error,
        @JsonProperty("destination") @Nullable Destination destination,
        @JsonProperty("links") List<Link> links,
        @JsonProperty("person") @Nullable Person person)
        implements Stored {

    /**
     * What a recipient's cells do not say. The last three are a reminder's, whose rows come from several files.
     *
     * @param repeatsKey whether an earlier row has the same key
     * @param differsFromFirst whether the first such row has other values
     */
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public record Person(
            @JsonProperty("variant") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String variant,

            @JsonProperty("repeatsKey") boolean repeatsKey,
            @JsonProperty("differsFromFirst") boolean differsFromFirst,
            @JsonProperty("firstLinkId") @Nullable String firstLinkId,
            @JsonProperty("settings") @Nullable LinkSettings settings,
            @JsonProperty("segments") Map<String, String> segments) {

        private static final Person UNKNOWN = new Person(null, false, false, null, null, Map.of());
    }

    public static PlannedRow of(long row, List<String> cells) {
        return new PlannedRow(row, cells, null, null, List.of(), null);
    }

    public static PlannedRow refused(Row row, String error) {
        return new PlannedRow(row.number(), row.cells(), error, null, List.of(), null);
    }

    public PlannedRow refused(String newError) {
        return new PlannedRow(row, cells, newError, null, List.of(), null);
    }

    public PlannedRow with(Person whom) {
        return new PlannedRow(row, cells, error, destination, links, whom);
    }

    public Person personOrUnknown() {
        return person == null ? Person.UNKNOWN : person;
    }

    public boolean repeatsKey() {
        return personOrUnknown().repeatsKey();
    }

    public RowResult result(@Nullable String shortUrl, @Nullable String finalError) {
        return new RowResult(row, cells, shortUrl, finalError);
    }
}
