package waypost.cli.admin;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.Paging;
import waypost.cli.terminal.ProgressBar;

@Command(
        name = "days",
        description = "Follow the daily close, hasten it, or recount a day.",
        footer = {"  waypost admin days list", "  waypost admin days recount 2027-01-31"})
final class DayAdmin extends ApiCommand {
    private static final String DAY = "/v1/admin/days/{}";
    private static final Duration POLL = Duration.ofSeconds(1);

    static final class Day {
        @Parameters(paramLabel = "DAY", description = "A UTC day, such as 2027-01-31.")
        private String date = "";
    }

    static final class Waiting {
        @Option(names = "--no-wait", description = "Return once the close is queued.")
        private boolean noWait;
    }

    @Command(description = "List days and their closes, newest first.")
    void list(@Mixin Paging paging) {
        paging.print(
                output(),
                api().get("/v1/admin/days"),
                "days",
                "day",
                "state",
                "report/clicks",
                "report/lostPercent",
                "report/driftPercent",
                "newLines");
    }

    @Command(description = "Show a day's reconciliation report.")
    void show(@Mixin Day day) {
        output().show(api().get(DAY, day.date).send());
    }

    @Command(description = "Close a day that has ended, without waiting for late lines.")
    void close(@Mixin Day day, @Mixin Waiting waiting) {
        queue("/close", day, waiting);
    }

    @Command(description = "Close a day again, under the current bot rules.")
    void recount(@Mixin Day day, @Mixin Waiting waiting) {
        queue("/recount", day, waiting);
    }

    private void queue(String action, Day day, Waiting waiting) {
        JsonNode state = api().post(DAY + action, day.date).send();
        try (ProgressBar bar = new ProgressBar(terminal())) {
            while (!waiting.noWait && !state.path("state").asText().equals("closed")) {
                bar.spin("Closing " + day.date);
                session().sleep().accept(POLL);
                state = api().get(DAY, day.date).patiently().send();
                if (state.hasNonNull("failure") && state.path("state").asText().equals("closing")) {
                    throw new Failure(
                            Exit.FAILED,
                            "close_failed",
                            "The close failed: " + state.path("failure").asText(),
                            "It is tried again. To follow it: waypost admin days show " + day.date);
                }
            }
        }
        output().show(state);
    }
}
