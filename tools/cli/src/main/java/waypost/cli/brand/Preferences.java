package waypost.cli.brand;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.Fields;

/** What a brand may set for itself, and the operator for it. */
public final class Preferences {
    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "For reports and typed times, such as Asia/Kolkata.")
    private @Nullable String timeZone;

    @Option(
            names = "--default-expiry-days",
            paramLabel = "N",
            description = "How long a single link lives unless it says.")
    private @Nullable Integer defaultExpiryDays;

    public Fields fields() {
        return new Fields().with("timeZone", timeZone).with("defaultExpiryDays", defaultExpiryDays);
    }
}
