package waypost.job;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.link.Domain;

/** What a job was asked to do. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(name = "recipients", value = Order.Recipients.class),
    @JsonSubTypes.Type(name = "import", value = Order.Import.class),
    @JsonSubTypes.Type(name = "links", value = Order.LinkExport.class),
    @JsonSubTypes.Type(name = "clicks", value = Order.ClickExport.class),
    @JsonSubTypes.Type(name = "tapped", value = Order.TapExport.class)
})
public sealed interface Order {
    /** An order that reads an uploaded file, and makes links of its rows unless it is a dry run. */
    sealed interface FromFile extends Order {
        boolean dryRun();

        @Nullable
        String encoding();

        @Nullable
        String sheet();

        @Override
        default boolean makesLinks() {
            return !dryRun();
        }
    }

    /** A personal link for each row. {@code message} is an SMS text to measure. */
    record Recipients(
            String campaignId,
            boolean dryRun,
            @Nullable String message,
            @Nullable String encoding,
            @Nullable String sheet)
            implements FromFile {}

    /** Links from another shortener. Without a domain, each row stays on its own, if the brand has that one. */
    record Import(
            @Nullable Domain domain,
            boolean dryRun,
            @Nullable DateOrder dateOrder,
            @Nullable String encoding,
            @Nullable String sheet)
            implements FromFile {}

    /** The links made from {@code from} and before {@code to}. */
    record LinkExport(
            @Nullable String campaignId,
            @Nullable Instant from,
            @Nullable Instant to) implements Order {}

    record ClickExport(@Nullable String campaignId, Instant from, Instant to) implements Order {}

    /** A campaign's recipients who tapped, or those who did not; of one job, if it is named. */
    record TapExport(String campaignId, @Nullable String jobId, boolean tapped) implements Order {}

    /** How to read 01/02/2026. */
    enum DateOrder {
        DMY,
        MDY
    }

    @Nullable
    default String campaignId() {
        return null;
    }

    default boolean makesLinks() {
        return false;
    }
}
