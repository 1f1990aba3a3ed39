package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

/** Warnings go to standard error, once each, and a dry run changes nothing. */
class WarningsOnTheCommandLineTest {
    private static final Waypost waypost = Waypost.shared();

    private final BrandClient brand = waypost.newBrand(Map.of("timeZone", "Europe/Berlin"));
    private final Shell shell = Shell.of(waypost, brand.key());

    @Test
    void aWarningLeavesTheResultAsItIs() {
        Shell.Run made = shell.ok("links create https://hello");
        String url = made.out().strip();

        assertThat(made.out()).hasLineCount(1);
        assertThat(List.of(
                        made,
                        shell.ok("links show", url),
                        shell.ok("links show --json", url),
                        shell.ok("api GET /v1/links")))
                .allSatisfy(run -> assertThat(run.err()).startsWith("Warning: ").containsOnlyOnce("has no dot"));
        assertThat(shell.ok("links show", url).out()).doesNotContain("has no dot");
    }

    @Test
    void aJobsWarningsArePrintedOnce(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("list.csv"), Uploads.customers(2));

        Shell.Run run = shell.ok(
                "campaigns import --name Sale --dry-run --sheet One --json --destination", Uploads.TEMPLATE, file);

        assertThat(run.err()).containsOnlyOnce("Warning: The sheet");
        assertThat(shell.ok("jobs show", run.text("id")).err()).containsOnlyOnce("Warning: The sheet");
    }

    @Test
    void aDryRunWarnsAndChangesNothing() {
        String code = brand.shorten("https://example.com/");

        assertThat(shell.ok("links edit --dry-run --expires-at 2020-01-01", code)
                        .err())
                .contains("in the past");
        assertThat(shell.ok("links create https://example.com/ --dry-run").out())
                .startsWith("Dry run");
        shell.ok("campaigns create --dry-run --name Sale --destination https://example.com/");

        assertThat(brand.get("/v1/links").each("version")).containsExactly("1");
        assertThat(brand.get("/v1/campaigns").each("id")).isEmpty();
    }

    @Test
    void aPasswordCannotBeBothGivenAndRemovedAndHistoryShowsItsChange() {
        String code = brand.shorten("https://example.com/");

        assertThat(shell.run("links edit " + code + " --clear password --password secret")
                        .err())
                .contains("both set and cleared");
        shell.ok("links edit " + code + " --password secret");

        assertThat(shell.ok("links history", code).out())
                .contains("PASSWORD CHANGE")
                .containsPattern("link.edited.* set");
    }

    @Test
    void aTimeThatAClockChangeSkipsIsRefusedAndOneThatItRepeatsIsNamed() {
        String create = "links create https://example.com/ --json --expires-at";

        Shell.Run skipped = shell.run(create, "2090-03-26 02:30");
        Shell.Run repeated = shell.ok(create, "2090-10-29 02:30");

        assertThat(skipped.exit()).isNotZero();
        assertThat(skipped.err()).contains("There is no 2090-03-26 02:30 in Europe/Berlin");
        assertThat(repeated.text("expiresAt")).isEqualTo("2090-10-29T00:30:00Z");
        assertThat(repeated.err()).contains("2090-10-29T02:30:00+01:00");
    }
}
