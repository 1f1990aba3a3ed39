package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

/** A campaign takes a link's routing options, and those for its key, segments and folder. */
class CampaignOptionsTest {
    private static final Waypost waypost = Waypost.shared();

    private final BrandClient brand = waypost.newBrand();
    private final Shell shell = Shell.of(waypost, brand.key());

    @Test
    void anImportMakesARoutedCampaignWhichAnEditCanClear(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("list.csv"), "customer_id,city\n1,Pune\n");
        Path out = folder.resolve("links.csv");

        shell.ok(
                "campaigns import --name Sale --key-column customer_id --segment city --folder Autumn --utm term={city} --redirect-status 307 --destination",
                Uploads.TEMPLATE,
                "--rule",
                "os=android https://app.example/{customer_id}",
                "--out",
                out,
                file);

        String link = Uploads.column(Files.readString(out), "short_url").getFirst();
        assertThat(waypost.tap(link).expect(307).location()).isEqualTo("https://app.example/1?utm_term=Pune");
        assertThat(shell.ok("campaigns show Sale").out()).contains("Autumn", "https://app.example/{customer_id}");
        assertThat(shell.run("campaigns import --campaign Sale --segment city", file)
                        .err())
                .contains("campaigns edit");

        Shell.Run cleared = shell.ok("campaigns edit Sale --json --clear rule,segment,utm");
        assertThat(cleared.out()).contains("\"rules\":[]", "\"segments\":[]", "\"keyColumn\":\"customer_id\"");
        assertThat(cleared.err()).contains("keep the segments");
    }

    @Test
    void aCampaignIsArchivedAndBroughtBack() {
        shell.ok("campaigns create --name Sale --destination", Uploads.TEMPLATE);

        shell.ok("campaigns archive Sale");
        assertThat(shell.ok("campaigns list --archived false").out()).doesNotContain("Sale");
        shell.ok("campaigns unarchive Sale");
        assertThat(shell.ok("campaigns list --archived false").out()).contains("Sale");
    }

    @Test
    void whatKeepsAFilesLinksFromWorkingIsSaid(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("list.csv"), Uploads.customers(1));
        shell.ok("campaigns create --name Sale --destination", Uploads.TEMPLATE);

        assertThat(shell.ok("campaigns edit Sale --send-at 2020-01-01").err()).contains("send time", "end at once");
        assertThat(shell.ok("campaigns edit Sale --send-at 2090-01-01 --expires-at 2080-01-01")
                        .err())
                .contains("expires before it is sent");
        shell.ok("campaigns deactivate Sale");
        assertThat(shell.ok("campaigns import --campaign Sale --out", folder.resolve("links.csv"), file)
                        .err())
                .contains("is stopped", "expires before it is sent");
    }
}
