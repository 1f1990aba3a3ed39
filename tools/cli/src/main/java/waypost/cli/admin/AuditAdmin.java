package waypost.cli.admin;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import waypost.cli.client.ApiCall;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.NameLookup;
import waypost.cli.command.Paging;
import waypost.cli.command.TimeRange;

@Command(
        name = "audit",
        description = "List the changes of one key or one brand, newest first.",
        footer = "  waypost admin audit --brand Shop --from 7d")
final class AuditAdmin extends ApiCommand implements Runnable {
    @Option(names = "--key", paramLabel = "KEY_ID", description = "A key's id, or screening. Default: operator.")
    private @Nullable String key;

    @Option(names = "--brand", paramLabel = "BRAND", description = NameLookup.BRAND_HELP)
    private @Nullable String brand;

    @Mixin
    private TimeRange range = new TimeRange();

    @Mixin
    private Paging paging = new Paging();

    @Override
    public void run() {
        ApiCall list = api().get("/v1/admin/audit")
                .query("keyId", key)
                .query("brandId", NameLookup.brandIdIfAny(api(), brand));
        paging.print(
                output(),
                range.narrow(list, this),
                "changes",
                "at",
                "action",
                "subject",
                brand == null ? "brandId" : "keyId");
    }
}
