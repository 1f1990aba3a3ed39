package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.storage.Tables;
import waypost.management.audit.AuditLog;
import waypost.management.job.JobRepository;
import waypost.management.job.JobStatus;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

/** The commands that send and save files. */
class FileCommandsTest {
    private static final String IMPORT =
            "campaigns import --name Diwali --destination https://example.com/sale?c={customer_id}";
    private static final String CUSTOMERS =
            "Customer ID,phone\n1001,09876543210\n9.19877E+11,09876543211\n1003,09876543212\n";

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Shell shell = Shell.of(waypost, brand.key());

    @TempDir
    Path folder;

    private Path customers;
    private Path out;

    @BeforeEach
    void writeFile() throws IOException {
        customers = Files.writeString(folder.resolve("customers.csv"), CUSTOMERS);
        out = folder.resolve("links.csv");
    }

    @Test
    void aMarketerGetsHerFileBackAndThenWhoTapped() throws IOException {
        Shell.Run run = shell.ok(IMPORT, customers, "--out", out);

        assertThat(run.out()).contains("Made 2 links from 3 rows", "Row 3: ", "Saved " + out);
        assertThat(run.out() + run.err()).doesNotContain("\r", "\033", "is named");
        String link = Files.readAllLines(out).get(1).split(",")[2];
        assertThat(waypost.tap(link).location()).isEqualTo("https://example.com/sale?c=1001");
        assertThat(shell.ok("campaigns find diwali 09876543210").out()).contains(link);

        brand.awaitClicks("/v1/stats", 1);
        assertThat(shell.ok("campaigns stats Diwali").out()).startsWith("1 click, 1 unique");
        assertThat(shell.ok("campaigns tapped Diwali --out -").out())
                .contains("09876543210")
                .doesNotContain("09876543212", "Exported");
        Shell.Run untapped = shell.ok("campaigns untapped Diwali --out -");
        assertThat(untapped.out()).contains("09876543212").doesNotContain("09876543210", "remind");
        assertThat(untapped.err()).contains("this send's links alone", "campaigns remind");
        assertThat(shell.ok("clicks export --out -").out().lines()).hasSize(2);
    }

    @Test
    void aDryRunHelpsWithTheMessageAndLeavesNoSecondCampaign() {
        String report = shell.ok(IMPORT + " --dry-run", customers, "--message", "₹100 off: {link}")
                .out();

        assertThat(report).contains("No link was made", "Row 3: ", "UCS-2: 1 segment", "to 70: ₹");
        String campaign = shell.ok(IMPORT + " --json", customers, "--out", out).text("campaignId");
        assertThat(brand.get("/v1/campaigns").each("id")).containsExactly(campaign);
    }

    @Test
    void aFileJoinsACampaignThatHasLinksOnlyWhenAskedTo() {
        String first = shell.ok(IMPORT + " --json", customers, "--out", out).text("campaignId");

        assertThat(shell.ok("campaigns import --campaign Diwali --json", customers, "--out", out)
                        .text("campaignId"))
                .isEqualTo(first);
        Shell.Run again = shell.ok(IMPORT + " --json", customers, "--out", out);
        assertThat(again.text("campaignId")).isNotEqualTo(first);
        assertThat(again.err()).contains(first + " is named 'Diwali' too", again.text("campaignId"));
        assertThat(shell.ok("jobs list --json --campaign", first).json().path("items"))
                .hasSize(2);
        assertThat(shell.run("campaigns deactivate Diwali").expect(2).err()).contains("2 campaigns are named", first);
    }

    @Test
    void aFileThatIsWrongAsAWholeLeavesTheEarlierResult() throws IOException {
        Files.writeString(out, "earlier");

        assertThat(shell.typing("phone\n1\n")
                        .run(IMPORT + " - --out", out)
                        .expect(2)
                        .err())
                .contains("customer_id");
        assertThat(out).hasContent("earlier");
    }

    @Test
    void strictFailsOnRowErrorsAndStillSavesTheResult() throws IOException {
        shell.run(IMPORT + " --strict", customers, "--out", out).expect(7);

        assertThat(Files.readAllLines(out)).hasSize(4);
    }

    @Test
    void aJobIsWatchedLaterWithABarOnATerminal() throws IOException {
        String job = shell.ok(IMPORT + " --no-wait", customers).out().strip();

        assertThat(shell.onTerminal(80).ok("jobs watch", job, "--out", out).err())
                .contains("\rDownloading");
        assertThat(Files.readAllLines(out)).hasSize(4);
        shell.ok("jobs delete-files --yes", job);
        assertThat(shell.run("jobs watch", job, "--out", out).expect(4).err()).contains("has been deleted");
    }

    @Test
    void aStuckJobIsResumedByTheCommandThatItsWatchSuggests() throws IOException {
        String job = uploadedJob();
        Instant now = waypost.clock().instant();
        Tables tables = waypost.backend().tables();
        new JobRepository(tables, new AuditLog(tables, waypost.clock()))
                .update(
                        job,
                        old -> old.with(
                                new JobStatus(JobStatus.Phase.READING, false, JobStatus.Failure.DEAD_LETTER, now)));

        String said = shell.run("jobs watch", job, "--out", out).expect(1).err();
        Shell.Run resumed = shell.ok(said.substring(said.indexOf("jobs resume")).strip());

        assertThat(resumed.out()).contains("Made 2 links from 3 rows");
        assertThat(Files.readAllLines(out)).hasSize(4);
        shell.run("jobs resume", job).expect(5);
        shell.run("jobs cancel", job).expect(5);
    }

    @Test
    void aCancelledJobFailsItsWatchAndSavesNothing() {
        String job = uploadedJob();

        assertThat(shell.ok("jobs cancel", job).out()).isEqualTo("Cancelled " + job + ".\n");

        assertThat(shell.ok("jobs show", job).out()).containsPattern("State +cancelled");
        assertThat(shell.run("jobs watch", job, "--out", out).expect(1).err()).contains("was cancelled");
        assertThat(out).doesNotExist();
    }

    /** The id of a job that has its file and has not been started. */
    private String uploadedJob() {
        String campaign = shell.ok("campaigns create --json --name Diwali --destination", Uploads.TEMPLATE)
                .text("id");
        Answer job = brand.post("/v1/campaigns/" + campaign + "/jobs", "{}").expect(201);
        waypost.anonymous().put(job.text("uploadUrl"), CUSTOMERS).expect(200);
        return job.text("id");
    }

    @Test
    void anImportIsCheckedAgainWithOtherOptions() {
        String json = """
                [{"slug": "json-%s", "url": "https://example.com/", "createdAt": "01/02/2024"}]
                """.formatted(brand.id().substring(4));
        String check = shell.typing(json).ok("links import - --dry-run --json").text("id");

        assertThat(shell.ok("jobs run --dry-run --date-order dmy", check).out())
                .contains("Read as UTF-8 JSON", "Running it would make 1 link.");
        assertThat(shell.run("jobs run --date-order dmy", check).expect(2).err())
                .contains("check it again");
    }

    @Test
    void aDryRunOfShortCodesLeadsToADomainAndNotToARun() {
        String report = shell.typing("code,url\nk4Tq2,https://example.com/a\n")
                .ok("links import - --dry-run")
                .out();

        assertThat(report).contains("--dry-run --domain HOST").doesNotContain("To make the links");
    }

    @Test
    void linksMoveInAndOut() {
        String code = "moved-" + brand.id().substring(4).toLowerCase(Locale.ROOT);
        String dub = "Short link,Destination URL,Clicks,Created at\nhttps://dub.sh/" + code
                + ",https://example.com/old,12,2025-01-31T10:00:00Z\n";

        shell.typing(dub).ok("links import - --out", out);

        assertThat(shell.ok("stats", code).out()).contains("it had 12 clicks");
        assertThat(shell.ok("links export --out -").out()).contains(code, "https://example.com/old");
    }
}
