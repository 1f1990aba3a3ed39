package waypost.cli.serve;

import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import waypost.core.storage.StorageException;
import waypost.embedded.folder.DataFolder;
import waypost.local.Credentials;
import waypost.local.LocalSystem;
import waypost.local.NoMetrics;
import waypost.local.Options;

@Command(name = "serve", description = "Run the whole system on 127.0.0.1, until stopped.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class Serve implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            defaultValue = "8080",
            description = "0 takes any free port. Default: ${DEFAULT-VALUE}.")
    private int port;

    @Mixin
    private DataOption data;

    @Option(
            names = "--trust-proxy",
            description =
                    "Take the viewer's address from the last X-Forwarded-For entry, and the place from CloudFront-Viewer-Country and -City.")
    private boolean trustProxy;

    @Option(
            names = "--geoip",
            paramLabel = "FILE.mmdb",
            description = "Find viewers' places in this MaxMind-format database.")
    private @Nullable Path geoip;

    @Option(
            names = "--public-url",
            paramLabel = "URL",
            description = "Where a proxy in front serves this, such as https://go.example. Short links start with it.")
    private @Nullable String publicUrl;

    @Option(
            names = "--dns-resolver",
            paramLabel = "ADDRESS[:PORT]|system",
            description =
                    "Check branded domains' TXT records here. Without it no DNS is asked, and only the operator verifies domains.")
    private @Nullable String dnsResolver;

    @Override
    public Integer call() throws InterruptedException {
        if (port < 0 || port > 65_535) {
            throw new ParameterException(command.commandLine(), "--port takes a number from 0 to 65535");
        }
        Options options =
                new Options(port, trustProxy, geoip, publicUrl == null ? null : origin(publicUrl), System.getenv());
        if (dnsResolver != null) {
            options = options.with("DNS_RESOLVER", dnsResolver);
        }
        DataFolder folder = data.folder();
        try {
            LocalSystem system = LocalSystem.onFolder(options, folder.root(), Clock.systemUTC(), new NoMetrics());
            Runtime.getRuntime().addShutdownHook(new Thread(system::close, "shutdown"));
            Credentials.ensure(system, folder);
            greet(system.open().url(), folder);
        } catch (StorageException | IllegalArgumentException e) {
            command.commandLine().getErr().println("waypost: " + e.getMessage());
            return 1;
        }
        Thread.currentThread().join();
        return 0;
    }

    private URI origin(String url) {
        if (!url.matches("(?i)https?://[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:\\d{1,5})?/?")
                || URI.create(url).getHost() == null) {
            throw new ParameterException(
                    command.commandLine(),
                    "--public-url takes a scheme and a host with no path, such as https://go.example");
        }
        return URI.create(url.toLowerCase(Locale.ROOT).replaceFirst("/$", ""));
    }

    /** The key is read from its file, so that it stays out of this output and whatever log that goes to. */
    private void greet(URI url, DataFolder folder) {
        PrintWriter out = command.commandLine().getOut();
        out.print("""
                Waypost is running at %1$s
                  Console  %1$s/console/
                  Data     %2$s
                  Keys     %3$s

                Make a link:
                  export WAYPOST_URL=%1$s WAYPOST_KEY=$(sed 's/.*"apiKey": *"//; s/".*//' '%4$s')
                  curl $WAYPOST_URL/v1/links -H "Authorization: Bearer $WAYPOST_KEY" -H 'Content-Type: application/json' -d '{"destination": "https://example.com/sale"}'
                """.formatted(
                        url,
                        folder.root(),
                        folder.credentials(),
                        folder.credentials().toString().replace("'", "'\\''")));
        out.flush();
    }
}
