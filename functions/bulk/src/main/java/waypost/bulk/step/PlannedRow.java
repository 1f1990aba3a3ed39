package waypost.bulk.step;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.bulk.sheet.Row;
import waypost.core.http.Destination;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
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
        @JsonProperty("person") @Nullable Person person,
        @JsonProperty("edited") @Nullable Edited edited)
        implements Stored {

    /**
     * What a row of an edit is for.
     *
     * @param id a link's domain and its code as it is spelled, or a campaign's id
     * @param values a file's edited cells, or a campaign's folder
     * @param exported the checksums that the file's row had
     */
    public record Edited(
            @JsonProperty("id") String id,
            @JsonProperty("values") JsonNode values,
            @JsonProperty("exported") @Nullable String exported) {
        public static Edited ofLink(LinkKey key) {
            return new Edited(idOf(key), JsonNodeFactory.instance.objectNode(), null);
        }

        public static String idOf(LinkKey key) {
            return key.domain().name() + "/" + key.code().text();
        }

        public boolean isCampaign() {
            return !id.contains("/");
        }
    }

    public PlannedRow(
            long row,
            List<String> cells,
            @Nullable String error,
            @Nullable Destination destination,
            List<Link> links,
            @Nullable Person person) {
        this(row, cells, error, destination, links, person, null);
    }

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

    public PlannedRow with(Edited what) {
        return new PlannedRow(row, cells, error, destination, links, person, what);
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
