package waypost.cli.command;

import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import waypost.cli.client.Retries;
import waypost.cli.terminal.Terminal;

/** One run of the command, with its environment and its terminal. */
public record Session(Map<String, String> environment, Terminal terminal, Clock clock, Consumer<Duration> sleep) {
    /** The root command, through which the others find their session. */
    public interface Source {
        Session session();
    }

    public static Session ofProcess() {
        return new Session(
                System.getenv(),
                Terminal.ofProcess(System.getenv()),
                Clock.systemUTC(),
                pause -> LockSupport.parkNanos(pause.toNanos()));
    }

    public static Session of(CommandSpec command) {
        return ((Source) command.root().userObject()).session();
    }

    public Retries newRetries() {
        return new Retries(terminal::note, sleep);
    }
}
