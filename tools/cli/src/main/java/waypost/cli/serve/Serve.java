package waypost.cli.serve;

import java.io.PrintWriter;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import waypost.core.backend.NoMetrics;
import waypost.core.backend.Settings;
import waypost.core.storage.StorageException;
import waypost.embedded.folder.DataFolder;
import waypost.local.Credentials;
import waypost.local.LocalSystem;
import waypost.local.Network;
import waypost.local.Options;
import waypost.local.edge.EdgeFunctions;
import waypost.local.server.TrustedProxies;

@Command(
        name = "serve",
        description = "Run the whole system in this process, until stopped.",
        footer = {
            "  waypost serve --data /srv/waypost",
            "  waypost serve --public-url https://go.example --api-host api.example",
            "",
            "Each option has a variable, such as WAYPOST_API_HOST. The option wins."
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class Serve implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private DataOption data;

    @Mixin
    private ServeOptions settings;

    @Override
    public Integer call() throws InterruptedException {
        Thread.ofPlatform().name("edge-start").daemon().start(EdgeFunctions::prepare);
        Options options = settings.options();
        DataFolder folder = data.folder();
        PrintWriter err = command.commandLine().getErr();
        try {
            LocalSystem system = LocalSystem.onFolder(options, folder.root(), Clock.systemUTC(), new NoMetrics());
            Runtime.getRuntime().addShutdownHook(new Thread(system::close, "shutdown"));
            Credentials.ensure(system, folder);
            greet(system.open(), options.network(), folder);
        } catch (StorageException | IllegalArgumentException e) {
            err.println("waypost: " + e.getMessage());
            List<String> variables = new FlagsAndVariables(command).variablesInUse();
            if (!variables.isEmpty()) {
                err.println("These settings come from the environment: " + String.join(", ", variables));
            }
            return 1;
        }
        warn(options, err);
        Thread.currentThread().join();
        return 0;
    }

    /** The key is read from its file, so that it stays out of this output and whatever log that goes to. */
    private void greet(LocalSystem system, Network network, DataFolder folder) {
        Settings addresses = system.platform().host().settings();
        URI api = network.apiHost() == null
                ? system.url()
                : URI.create(addresses.apiUrl().orElseThrow());
        String links = addresses.sharedUrl().equals(api) ? "" : "\n  Links    " + addresses.sharedUrl() + "/";
        String metrics = system.internalUrl()
                .map(url -> "\n  Metrics  " + url + "/metrics")
                .orElse("");
        PrintWriter out = command.commandLine().getOut();
        out.print("""
                Waypost is running at %1$s%2$s
                  Console  %3$s/console/%4$s
                  Data     %5$s
                  Keys     %6$s

                Make a link:
                  export WAYPOST_URL=%3$s WAYPOST_KEY=$(sed 's/.*"apiKey": *"//; s/".*//' '%7$s')
                  curl $WAYPOST_URL/v1/links -H "Authorization: Bearer $WAYPOST_KEY" -H 'Content-Type: application/json' -d '{"destination": "https://example.com/sale"}'
                """.formatted(
                        system.url(),
                        network.host().isAnyLocalAddress() ? " and on every other address of this machine" : "",
                        api,
                        links + metrics,
                        folder.root(),
                        folder.credentials(),
                        folder.credentials().toString().replace("'", "'\\''")));
        out.flush();
    }

    private static void warn(Options options, PrintWriter err) {
        Network network = options.network();
        if (network.host().isLoopbackAddress()) {
            return;
        }
        if (options.trustProxy() && network.proxies().equals(TrustedProxies.LOOPBACK)) {
            err.println("waypost: only a proxy on loopback is trusted. Name any other with --trusted-proxies.");
        }
        if (options.publicUrl() == null && network.host().isAnyLocalAddress()) {
            err.println("waypost: short links start with 127.0.0.1. Give --public-url for others to open them.");
        }
    }
}
