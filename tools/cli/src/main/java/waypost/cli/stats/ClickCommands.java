package waypost.cli.stats;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import waypost.cli.client.ApiCall;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.When;
import waypost.cli.jobs.ExportOptions;
import waypost.cli.terminal.Table;

@Command(
        name = "clicks",
        description = "Follow or export single clicks.",
        footer = {
            "  waypost clicks follow",
            "  waypost clicks export --from 2027-01-01 --to 2027-02-01 --out january.csv"
        })
public final class ClickCommands extends ApiCommand {
    private static final Duration POLL = Duration.ofSeconds(2);

    @Command(description = "Print taps as they arrive, until stopped. With --json, one object a line.")
    void follow(
            @Option(
                            names = "--since",
                            paramLabel = "TIME",
                            defaultValue = "0m",
                            description = "Start this long ago, such as 1h. Default: now.")
                    When since) {
        ApiCall feed = api().get("/v1/clicks")
                .query("since", past(since))
                .query("limit", 1000)
                .patiently();
        Table table = new Table(terminal(), List.of("at", "code", "country", "city", "device", "referrer", "bot"));
        terminal().note("Following taps. Ctrl-C stops.");
        while (!terminal().out().checkError() && !Thread.currentThread().isInterrupted()) {
            JsonNode page = feed.send();
            List<JsonNode> taps = page.path("items").valueStream().toList();
            if (output().json()) {
                taps.forEach(output()::show);
            } else {
                table.print(taps);
            }
            feed.query("cursor", page.path("nextCursor").textValue());
            if (taps.isEmpty()) {
                session().sleep().accept(POLL);
            }
        }
    }

    @Command(description = "Save clicks as CSV: those of the last 30 days, unless told.")
    void export(@Mixin ExportOptions export) {
        export.run(this, "clicks");
    }
}
