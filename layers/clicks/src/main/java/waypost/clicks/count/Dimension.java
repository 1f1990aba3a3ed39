package waypost.clicks.count;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import waypost.clicks.log.Click;

/** What clicks are grouped by. */
public enum Dimension {
    CITY("unknown"),
    COUNTRY("unknown"),
    DEVICE("unknown"),
    OS("unknown"),
    BROWSER("unknown"),
    REFERRER("direct"),
    VARIANT("none"),
    /** Kept for campaigns and brands, to find their top links. */
    LINK("unknown");

    private final String absent;
    private final String label = name().toLowerCase(Locale.ROOT);

    Dimension(String absent) {
        this.absent = absent;
    }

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
