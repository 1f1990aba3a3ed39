package waypost.cli.stats;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import waypost.cli.command.ApiCommand;

@Command(
        name = "usage",
        description = "Show the billing meter, which counts closed days.",
        footer = "  waypost usage --month 2027-01")
public final class UsageCommand extends ApiCommand implements Runnable {
    @Mixin
    private UsageOptions options = new UsageOptions();

    @Override
    public void run() {
        options.print(output(), api().get("/v1/usage"));
    }
}
