package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.json.Json;
import waypost.core.storage.Tokens;
import waypost.management.api.Warning;

/**
 * What reading a job's input found. It is stored once, so every run of a chunk sees the same rows and verdicts.
 *
 * @param folder where the chunks lie. Each reading has its own, since an upload can be replaced while it is read
 * @param earlierTurns where the first chunks lie instead, if reading took several invocations
 * @param links how many links the rows ask for
 */
public record JobPlan(
        @JsonProperty("folder") String folder,
        @JsonProperty("chunks") int chunks,
        @JsonProperty("rows") long rows,
        @JsonProperty("links") long links,
        @JsonProperty("layout") Layout layout,
        @JsonProperty("earlierTurns") List<Turn> earlierTurns) {
    /** One invocation's folder, which holds the chunks from the end of the turn before up to its own. */
    public record Turn(
            @JsonProperty("folder") String folder,
            @JsonProperty("endChunk") int endChunk) {}

    JobPlan withNote(Note note) {
        List<Note> notes =
                Stream.concat(layout.notes().stream(), Stream.of(note)).toList();
        return new JobPlan(folder, chunks, rows, links, layout.withNotes(notes), earlierTurns);
    }

    String folderOf(int chunk) {
        return earlierTurns.stream()
                .filter(turn -> chunk < turn.endChunk())
                .map(Turn::folder)
                .findFirst()
                .orElse(folder);
    }

    /**
     * @param readAs how an upload was understood, in words
     * @param placeholders the column of each of a campaign's placeholders
     * @param findings how many rows have each
     * @param uses what each column that is used is used for, in words
     * @param changeable the fields of a link that an edit may change
     */
    public record Layout(
            @JsonProperty("columns") List<String> columns,
            @JsonProperty("readAs") @Nullable String readAs,
            @JsonProperty("placeholders") Map<String, Integer> placeholders,
            @JsonProperty("linkLength") @Nullable Integer linkLength,
            @JsonProperty("sms") @Nullable SmsEstimate sms,
            @JsonProperty("findings") Map<Finding, Long> findings,
            @JsonProperty("uses") Map<Integer, String> uses,
            @JsonProperty("notes") List<Note> notes,
            @JsonProperty("people") @Nullable People people,
            @JsonProperty("changeable") List<String> changeable) {
        public static final String EXTERNAL_ID_USE = "external id";

        public Layout(
                List<String> columns,
                @Nullable String readAs,
                Map<String, Integer> placeholders,
                @Nullable Integer linkLength,
                @Nullable SmsEstimate sms,
                Map<Finding, Long> findings,
                Map<Integer, String> uses,
                List<Note> notes,
                @Nullable People people) {
            this(columns, readAs, placeholders, linkLength, sms, findings, uses, notes, people, List.of());
        }

        public static Layout of(List<String> columns, @Nullable String readAs) {
            return new Layout(columns, readAs, Map.of(), null, null, Map.of(), Map.of(), List.of(), null);
        }

        public Layout withNotes(List<Note> said) {
            return new Layout(columns, readAs, placeholders, linkLength, sms, findings, uses, said, people, changeable);
        }

        public Layout changing(List<String> fields) {
            return new Layout(columns, readAs, placeholders, linkLength, sms, findings, uses, notes, people, fields);
        }

        /** A file that an earlier release read has no findings, but filled no placeholder if its rows had their own destinations. */
        public boolean hasOwnDestinations(Campaign campaign) {
            return findings.containsKey(Finding.OWN_DESTINATION)
                    || (people == null
                            && placeholders.isEmpty()
                            && !campaign.placeholders().isEmpty());
        }

        /** Of an import. */
        public Optional<Integer> externalIdColumn() {
            return uses.entrySet().stream()
                    .filter(use -> use.getValue().equals(EXTERNAL_ID_USE))
                    .map(Map.Entry::getKey)
                    .findFirst();
        }

        public People peopleOrNone() {
            return people == null ? People.NONE : people;
        }
    }

    /** A warning about the input as a whole. It is kept for good, so it quotes no recipient's cell. */
    public record Note(
            @JsonProperty("code") String code,
            @JsonProperty("detail") String detail) {
        public Warning asWarning() {
            return new Warning(code, detail);
        }
    }

    /**
     * What a campaign's rows say of their recipients.
     *
     * @param key the key's column
     * @param segments the column of each segment
     * @param hasVariants whether the campaign has, or has had, a split
     * @param mayReuse whether the campaign had links already
     * @param proposedKey a column that would suit as the key, where there is none
     * @param readWith the {@link #digestOf} the campaign as it was then
     */
    public record People(
            @JsonProperty("key") @Nullable Integer key,
            @JsonProperty("segments") Map<String, Integer> segments,
            @JsonProperty("hasVariants") boolean hasVariants,
            @JsonProperty("mayReuse") boolean mayReuse,
            @JsonProperty("proposedKey") @Nullable String proposedKey,
            @JsonProperty("readWith") @Nullable String readWith) {

        static final People NONE = new People(null, Map.of(), false, false, null, null);

        /** Changes with any setting that bears on a file's rows. */
        public static String digestOf(Campaign campaign) {
            CampaignSettings settings = campaign.settings();
            return Tokens.digest(Json.write(Arrays.asList(
                    settings.destination(), settings.routing(), settings.keyColumn(), settings.segments())));
        }
    }
}
