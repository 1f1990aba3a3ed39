package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;

/** What a job was asked to do. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(name = "recipients", value = JobSpec.Recipients.class),
    @JsonSubTypes.Type(name = "reminder", value = JobSpec.Reminder.class),
    @JsonSubTypes.Type(name = "import", value = JobSpec.Import.class),
    @JsonSubTypes.Type(name = "links", value = JobSpec.LinkExport.class),
    @JsonSubTypes.Type(name = "clicks", value = JobSpec.ClickExport.class),
    @JsonSubTypes.Type(name = "tapped", value = JobSpec.TapExport.class),
    @JsonSubTypes.Type(name = "edit", value = JobSpec.Edit.class),
    @JsonSubTypes.Type(name = "fileEdit", value = JobSpec.FileEdit.class)
})
public sealed interface JobSpec {
    /** A spec that reads an uploaded file, and by default makes links of its rows unless it is a dry run. */
    sealed interface FromFile extends JobSpec {
        @Nullable
        String encoding();

        @Nullable
        String sheet();

        @Override
        default boolean makesLinks() {
            return !dryRun();
        }
    }

    /** A spec whose rows are a campaign's recipients. */
    sealed interface ForCampaign extends JobSpec {
        @Override
        String campaignId();
    }

    /** A personal link for each row. {@code message} is an SMS text to measure. */
    record Recipients(
            @JsonProperty("campaignId") String campaignId,
            @JsonProperty("dryRun") boolean dryRun,
            @JsonProperty("message") @Nullable String message,
            @JsonProperty("encoding") @Nullable String encoding,
            @JsonProperty("sheet") @Nullable String sheet)
            implements FromFile, ForCampaign {}

    /** Gives a reminder's links to those who have tapped in no send before it. */
    record Reminder(@JsonProperty("campaignId") String campaignId) implements ForCampaign {
        @Override
        public boolean makesLinks() {
            return true;
        }
    }

    /** Links from another shortener. Without a domain, each row stays on its own, if the brand has that one. */
    record Import(
            @JsonProperty("domain") @Nullable Domain domain,
            @JsonProperty("dryRun") boolean dryRun,
            @JsonProperty("dateOrder") @Nullable DateOrder dateOrder,
            @JsonProperty("encoding") @Nullable String encoding,
            @JsonProperty("sheet") @Nullable String sheet)
            implements FromFile {}

    /** The links made from {@code from} and before {@code to}. */
    record LinkExport(
            @JsonProperty("campaignId") @Nullable String campaignId,
            @JsonProperty("from") @Nullable Instant from,
            @JsonProperty("to") @Nullable Instant to)
            implements JobSpec {}

    record ClickExport(
            @JsonProperty("campaignId") @Nullable String campaignId,
            @JsonProperty("from") Instant from,
            @JsonProperty("to") Instant to)
            implements JobSpec {}

    /** A campaign's recipients who tapped, or those who did not; of one job, if it is named. */
    record TapExport(
            @JsonProperty("campaignId") String campaignId,
            @JsonProperty("jobId") @Nullable String jobId,
            @JsonProperty("tapped") boolean tapped)
            implements JobSpec {}

    /** A spec that changes links which exist. */
    sealed interface Editing extends JobSpec {}

    /** One change to each of the links that are selected. */
    record Edit(
            @JsonProperty("where") LinkSelection where,
            @JsonProperty("change") LinkChange change,
            @JsonProperty("dryRun") boolean dryRun)
            implements Editing {}

    /** The edited cells of an export of links. */
    record FileEdit(
            @JsonProperty("dryRun") boolean dryRun,
            @JsonProperty("dateOrder") @Nullable DateOrder dateOrder,
            @JsonProperty("encoding") @Nullable String encoding,
            @JsonProperty("sheet") @Nullable String sheet)
            implements FromFile, Editing {
        @Override
        public boolean makesLinks() {
            return false;
        }
    }

    /** How to read 01/02/2026. */
    enum DateOrder {
        @JsonProperty("dmy")
        DMY,
        @JsonProperty("mdy")
        MDY
    }

    @Nullable
    default String campaignId() {
        return null;
    }

    default boolean dryRun() {
        return false;
    }

    default boolean makesLinks() {
        return false;
    }

    /** Whether it makes or changes links, so that its result is needed even if it is cancelled. */
    default boolean writesLinks() {
        return makesLinks() || (this instanceof Editing && !dryRun());
    }
}
