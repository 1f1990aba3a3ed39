package waypost.cli.admin;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.Paging;

@Command(
        name = "host",
        description = "List everything, in any brand, that leads to a host.",
        footer = "  waypost admin host bad.example --all")
final class HostUses extends ApiCommand implements Runnable {
    @Parameters(paramLabel = "HOST", description = "Its subdomains are included.")
    private String host = "";

    @Mixin
    private Paging paging = new Paging();

    @Override
    public void run() {
        paging.print(
                output(),
                api().get("/v1/admin/hosts/{}/links", host),
                "links, campaigns or jobs",
                "kind",
                "id",
                "brandId",
                "link/state",
                "link/destination");
    }
}
