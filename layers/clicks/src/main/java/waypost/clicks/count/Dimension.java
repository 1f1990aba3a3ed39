package waypost.clicks.count;

import org.jspecify.annotations.Nullable;
import waypost.clicks.log.Click;

/** What clicks are grouped by. */
public enum Dimension {
    CITY("city", "unknown"),
    COUNTRY("country", "unknown"),
    DEVICE("device", "unknown"),
    OS("os", "unknown"),
    BROWSER("browser", "unknown"),
    REFERRER("referrer", "direct"),
    VARIANT("variant", "none"),
    /** Kept for campaigns and brands, to find their top links. */
    LINK("link", "unknown");

    private final String label;
    private final String absent;

    Dimension(String label, String absent) {
        this.label = label;
        this.absent = absent;
    }

    /** Its name in count rows. */
    public String label() {
        return label;
    }

    /** The group of the clicks that have a value, or none. */
    public String groupOf(@Nullable String value) {
        return value == null || value.isEmpty() ? absent : value;
    }

    public @Nullable String valueIn(Click click) {
        return switch (this) {
            case CITY -> click.city();
            case COUNTRY -> click.country();
            case DEVICE -> click.device();
            case OS -> click.os();
            case BROWSER -> click.browser();
            case REFERRER -> click.referrer();
            case VARIANT -> click.variant();
            case LINK -> click.linkId();
        };
    }
}
