package waypost.cli.demo;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.cli.command.Session;
import waypost.cli.terminal.Terminal;
import waypost.core.backend.NoMetrics;
import waypost.embedded.folder.DataFolder;
import waypost.local.Credentials;
import waypost.local.LocalSystem;
import waypost.local.Options;

@Command(
        name = "demo",
        description = "Serve a made-up brand with a week of taps, from a folder of its own.",
        footer = {"  waypost demo", "  waypost demo --fresh --port 9000"})
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class Demo implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(names = "--port", paramLabel = "PORT", description = "0 takes any free port. Default: 8080.")
    private int port = 8080;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "A new folder, or one of an earlier demo. Default: demo-data.")
    private Path data = DemoFolder.USUAL;

    @Option(names = "--fresh", description = "Discard an earlier demo, and make a week that ends now.")
    private boolean fresh;

    @Override
    public Integer call() throws InterruptedException {
        Terminal terminal = Session.of(command).terminal();
        requireFreePort();
        DemoFolder demo = new DemoFolder(new DataFolder(data));
        if (demo.isFilled() && !fresh) {
            terminal.note("Serving the earlier demo. --fresh makes a week that ends now.");
        } else {
            terminal.note("Making a week of taps, which can take a minute...");
            demo.fill(terminal);
        }
        Options options = new Options(port, false, null, null, Map.of());
        LocalSystem system = LocalSystem.onFolder(options, demo.folder().root(), Clock.systemUTC(), new NoMetrics());
        Runtime.getRuntime().addShutdownHook(new Thread(system::close, "shutdown"));
        greet(terminal, system.open().url(), demo.folder());
        Thread.currentThread().join();
        return 0;
    }

    /** Reports a port that is taken at once, before the slow filling of the demo. */
    private void requireFreePort() {
        if (port < 0 || port > 65_535) {
            throw Failure.invalid("--port takes a number from 0 to 65535.");
        }
        try {
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
        } catch (IOException e) {
            throw new Failure(
                    Exit.FAILED,
                    "port_in_use",
                    "Cannot listen on port " + port + ": " + e.getMessage() + ".",
                    "Choose another with --port.");
        }
    }

    /** Unlike {@code serve}, this prints the brand's key, which gives access only to made-up data. */
    private static void greet(Terminal terminal, URI url, DataFolder folder) {
        """
        The demo is running at %1$s. Ctrl-C stops it.

        Open %1$s/console/ and sign in with this key:
          %2$s
        For the operator's pages, use operatorKey from %3$s

        Or, in another terminal:
          export WAYPOST_URL=%1$s WAYPOST_KEY=%2$s
          ./waypost stats --group-by city
          ./waypost campaigns stats '%4$s' --interval hour
          ./waypost sql --data '%5$s' --named top-cities
        """.formatted(
                        url,
                        Credentials.read(folder).apiKey(),
                        folder.credentials(),
                        TeaShop.MAIN_CAMPAIGN,
                        folder.root().toString().replace("'", "'\\''"))
                .lines()
                .forEach(terminal::say);
    }
}
