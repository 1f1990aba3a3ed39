package waypost.cli.command;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.ApiCall;

/** {@code --from} and {@code --to}. */
public final class TimeRange {
    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "Such as 2027-01-31, '2027-01-31 19:00', or 7d for a week ago.")
    private @Nullable When from;

    @Option(
            names = "--to",
            paramLabel = "TIME",
            description = "The time to stop before. A date is the midnight that starts it.")
    private @Nullable When to;

    public @Nullable When from() {
        return from;
    }

    public @Nullable When to() {
        return to;
    }

    public ApiCall narrow(ApiCall call, ApiCommand command) {
        return call.query("from", command.past(from)).query("to", command.past(to));
    }
}
