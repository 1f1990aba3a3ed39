package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

/** Formats of results, and dry runs that are run for real. */
class ResultCommandsTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Shell shell = Shell.of(waypost, brand.key());
    private final String campaign = new Uploads(brand, waypost.anonymous()).campaign();

    @TempDir
    Path folder;

    private Path customers;

    @BeforeEach
    void writeFile() throws IOException {
        customers = Files.writeString(folder.resolve("customers.csv"), "Customer ID,city\nC1,Goa\nC2,Goa\n");
    }

    @Test
    void theFormatGoesByTheNameUnlessItIsChosen() throws IOException {
        Path workbook = folder.resolve("links.XLSX");
        Path text = folder.resolve("links.csv");

        String job = shell.ok("campaigns import --campaign Sale --json", customers, "--out", workbook)
                .text("id");
        shell.ok("campaigns untapped Sale --format excel-csv --out", text);

        assertThat(Files.readAllBytes(workbook)).startsWith('P', 'K');
        assertThat(Files.readString(text)).startsWith("\ufeffCustomer ID");
        assertThat(shell.ok("jobs list --campaign Sale").out()).contains("customers.csv");
        assertThat(shell.run("jobs watch", job, "--out", text).expect(2).err()).contains("is a workbook");
        assertThat(shell.run("links export --format csv --out", workbook)
                        .expect(2)
                        .err())
                .contains("does not suit");
    }

    @Test
    void aDryRunShowsItsReadingAndIsRunOnce() throws IOException {
        String report = shell.ok("campaigns import --campaign Sale --dry-run", customers)
                .out();
        String dryRun = brand.get(campaign + "/jobs").text("items/0/id");
        Path workbook = folder.resolve("links.xlsx");

        assertThat(report)
                .contains(
                        "Customer ID: ",
                        "city: not used",
                        "-> https://shop.example/sale?c=C1",
                        "--key-column 'Customer ID'",
                        "To make the links: waypost jobs run " + dryRun);
        assertThat(shell.ok("jobs run", dryRun, "--out", workbook).out()).contains("Made 2 links");
        assertThat(shell.ok("jobs run", dryRun, "--out", workbook).err()).contains("was run before");
        assertThat(Files.readAllBytes(workbook)).startsWith('P', 'K');
        assertThat(brand.get(campaign + "/jobs").each("created")).containsExactlyInAnyOrder("0", "2");
    }

    @Test
    void aJobThatWasLeftWithItsFileIsStartedByTheCommandThatItsWatchSuggests() {
        Answer job = brand.post(campaign + "/jobs", Map.of()).expect(201);
        waypost.anonymous().put(job.text("uploadUrl"), Uploads.customers(2)).expect(200);

        assertThat(shell.run("jobs watch", job.text("id")).err()).contains("waypost jobs start " + job.text("id"));
        assertThat(shell.ok("jobs start", job.text("id")).out()).contains("Made 2 links");
    }
}
