package waypost.bulk.recipient;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import waypost.bulk.sheet.Cells;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.upload.Claim;
import waypost.core.link.Link;
import waypost.core.link.LinkSettings;
import waypost.management.job.Finding;

/** How the link that a row's key has already differs from the one that the row asks for. */
record Reuse(List<Finding> findings, @Nullable String warning) {
    private static final Reuse ALIKE = new Reuse(List.of(), null);
    private static final Reuse UNLIKE_FIRST_ROW = new Reuse(
            List.of(Finding.VALUES_DIFFER),
            "the row's values differ from those of an earlier row with the same key, whose link it would get");

    static Reuse of(Claim claim, PlannedRow row) {
        if (!claim.reused()) {
            // In a dry run, the earlier row has made no link to compare with.
            return !claim.won() && row.personOrUnknown().differsFromFirst() ? UNLIKE_FIRST_ROW : ALIKE;
        }
        Link link = claim.holderOrCandidate();
        List<Finding> findings = new ArrayList<>();
        List<String> said = new ArrayList<>();
        List<String> kept = differences(link.settings(), claim.link().settings());
        Integer segments = claim.link().creation().recipientOrUnknown().segments();
        if (segments != null
                && !segments.equals(link.creation().recipientOrUnknown().segments())) {
            kept.add("the segments that it was made with");
        }
        if (!kept.isEmpty()) {
            findings.add(Finding.VALUES_DIFFER);
            said.add("the row's values differ from its existing link's, which keeps " + String.join(", ", kept));
        }
        if (link.restrictions().isStopped()) {
            findings.add(Finding.REUSED_STOPPED);
            said.add("the existing link is stopped");
        }
        return findings.isEmpty() ? ALIKE : new Reuse(findings, String.join("; ", said));
    }

    private static List<String> differences(LinkSettings has, LinkSettings wanted) {
        List<String> kept = new ArrayList<>();
        if (!Objects.equals(has.destination(), wanted.destination())) {
            kept.add(
                    has.destination() == null
                            ? "the campaign's destination"
                            : "the destination "
                                    + Cells.excerpt(has.destination().url(), 200));
        }
        wanted.values().forEach((name, value) -> {
            String own = has.values().get(name);
            if (own != null && !own.equals(value)) {
                kept.add(name + " " + Cells.excerpt(own));
            }
        });
        return kept;
    }
}
