package waypost.cli.command;

import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import waypost.cli.client.Api;
import waypost.cli.terminal.Terminal;

/** A command, or a group of them, that calls the API. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public abstract class ApiCommand {
    @Spec
    private CommandSpec command;

    @Option(
            names = "--json",
            scope = ScopeType.INHERIT,
            order = 998,
            description = "Print the API's JSON, for scripts.")
    private boolean json;

    private @Nullable Api api;
    private @Nullable ZoneId zone;

    public final Session session() {
        return Session.of(command);
    }

    public final Terminal terminal() {
        return session().terminal();
    }

    public final Output output() {
        return new Output(terminal(), json);
    }

    public final Api api() {
        if (api == null) {
            api = Api.from(session().environment(), session().newRetries());
        }
        return api;
    }

    /** The brand's zone, in which times without an offset are read; UTC for the operator. */
    public final ZoneId zone() {
        if (zone == null) {
            zone = ZoneId.of(api().get("/v1/me").send().at("/brand/timeZone").asText("UTC"));
        }
        return zone;
    }

    /** The time, where a length such as {@code 7d} means that long ago. */
    public final @Nullable Instant past(@Nullable When when) {
        return when == null ? null : when.past(session().clock(), this::zone, terminal()::warn);
    }

    /** The time, where a length means that long from now. */
    public final @Nullable Instant future(@Nullable When when) {
        return when == null ? null : when.future(session().clock(), this::zone, terminal()::warn);
    }
}
