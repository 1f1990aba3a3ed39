package waypost.manage.domain;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.manage.link.LinkCount;
import waypost.management.api.Warning;
import waypost.management.brand.Brand;

/** What taking a domain from the brand that holds it would do. */
public record DomainRemoval(
        @JsonPropertyDescription("The brand whose links would stop; null if none would") @Nullable
        String brandId,

        @JsonPropertyDescription("The brand's links on the domain, including those that are stopped or have expired")
        long links,

        @JsonPropertyDescription("Whether some links were not counted, so that there may be more")
        boolean atLeast,

        List<Warning> warnings) {
    static final DomainRemoval HARMLESS = new DomainRemoval(null, 0, false, List.of());

    static DomainRemoval of(Brand holder, Domain domain, LinkCount count) {
        if (count.equals(LinkCount.NONE)) {
            return new DomainRemoval(holder.id(), 0, false, List.of());
        }
        String links = count.links() == 0 ? "may have links" : "has " + count.phrase();
        String detail =
                "%s %s on %s. Every link there stops, printed ones too.".formatted(holder.name(), links, domain.name());
        return new DomainRemoval(
                holder.id(), count.links(), count.atLeast(), List.of(new Warning("links_stop", detail)));
    }
}
