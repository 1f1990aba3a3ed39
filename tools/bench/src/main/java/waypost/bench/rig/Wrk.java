package waypost.bench.rig;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import waypost.bench.Trial;
import waypost.core.json.Json;
import waypost.kit.traffic.Client;

/** The load generator, on one thread. It follows no redirect. */
public record Wrk(Trial trial, URI url, int connections, List<String> script) {
    public static final int CONNECTIONS = 64;
    public static final String AGENT = Client.ANDROID_CHROME;

    /** The same GET again and again. */
    public static Wrk of(Trial trial, URI url) {
        return new Wrk(trial, url, CONNECTIONS, List.of());
    }

    /** Sets one of the options that {@code load.lua} describes. */
    public Wrk with(String option, Object value) {
        return new Wrk(
                trial,
                url,
                connections,
                Stream.concat(script.stream(), Stream.of(option + "=" + value)).toList());
    }

    public Wrk over(int newConnections) {
        return new Wrk(trial, url, newConnections, script);
    }

    /** Throws if any request failed. */
    public Load run(Duration length) {
        List<String> command = new ArrayList<>(List.of(
                Programs.find("wrk", "wrk"),
                "-t1",
                "-c" + connections,
                "-d" + length.toSeconds() + "s",
                "--timeout",
                "30s",
                "-H",
                "User-Agent: " + AGENT,
                "-s",
                trial.project().resolve("tools/bench/load.lua").toString(),
                url.toString(),
                "--",
                "seed=" + ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE)));
        command.addAll(script);
        Load load = Json.read(Programs.run(command).lines().toList().getLast(), Load.class);
        if (load.failures() > 0) {
            throw new IllegalStateException(load.failures() + " of " + load.requests() + " requests failed");
        }
        if (load.requests() == 0) {
            throw new IllegalStateException("no request was answered in " + length.toSeconds() + " s");
        }
        return load;
    }
}
