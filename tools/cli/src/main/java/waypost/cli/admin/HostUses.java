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
    @Parameters(paramLabel = "HOST", description = "A host, or a URL on it. Its subdomains are included.")
    private String host = "";

    @Mixin
    private Paging paging = new Paging();

    @Override
    public void run() {
        String name = host.strip()
                .replaceFirst("^[A-Za-z][A-Za-z0-9+.-]*://", "")
                .replaceFirst("[/\\\\?#].*", "")
                .replaceFirst(".*@", "")
                .replaceFirst(":[0-9]*$", "");
        if (name.matches("[^.\\[]+\\.?")) {
            terminal()
                    .note(
                            "The sites under a top-level name are not listed. To count their links: waypost admin blocks add host "
                                    + name + " --reason TEXT --dry-run");
        }
        paging.print(
                output(),
                api().get("/v1/admin/hosts/{}/links", name),
                "links, campaigns or jobs",
                "kind",
                "id",
                "brandId",
                "link/state",
                "link/destination",
                "name",
                "brandName");
    }
}
