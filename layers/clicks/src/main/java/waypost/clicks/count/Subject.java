package waypost.clicks.count;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import waypost.clicks.log.Click;
import waypost.core.link.Link;

/**
 * What is counted: a link, a campaign or a brand.
 *
 * @param lanes how many partitions its live rows are spread over
 */
public record Subject(Kind kind, String id, int lanes) {
    public enum Kind {
        LINK("link"),
        CAMPAIGN("campaign"),
        BRAND("brand");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        /** Its name in keys and in JSON. */
        @JsonValue
        public String label() {
            return label;
        }
    }

    private static final int LANES = 4;
    private static final List<Dimension> DIMENSIONS = List.of(Dimension.values());
    private static final List<Dimension> DIMENSIONS_OF_A_LINK =
            DIMENSIONS.stream().filter(dimension -> dimension != Dimension.LINK).toList();

    public static Subject of(Link link) {
        return link(link.key().id(), link.creation().jobId() != null);
    }

    /** A job's links come by the million and are seldom hot, so each has one lane, which one query reads. */
    public static Subject link(String linkId, boolean madeByJob) {
        return new Subject(Kind.LINK, linkId, madeByJob ? 1 : LANES);
    }

    public static Subject campaign(String id) {
        return new Subject(Kind.CAMPAIGN, id, LANES);
    }

    public static Subject brand(String id) {
        return new Subject(Kind.BRAND, id, LANES);
    }

    /** Everything that a click counts toward. */
    public static List<Subject> allOf(Click click) {
        Subject link = link(click.linkId(), click.jobId() != null);
        return click.campaignId() == null
                ? List.of(link, brand(click.brandId()))
                : List.of(link, campaign(click.campaignId()), brand(click.brandId()));
    }

    /** What this subject's uniques tell apart: a campaign's links, and otherwise visitors. */
    public String uniqueOf(Click click) {
        return kind == Kind.CAMPAIGN ? click.linkId() : click.visitor();
    }

    /** What its clicks are grouped by. */
    List<Dimension> dimensions() {
        return kind == Kind.LINK ? DIMENSIONS_OF_A_LINK : DIMENSIONS;
    }

    String name() {
        return kind.label() + "#" + id;
    }
}
