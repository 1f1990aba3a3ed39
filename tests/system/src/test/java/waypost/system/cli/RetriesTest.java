package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.cli.FlakyProxy.Fault.ANSWER_LOST;
import static waypost.system.support.cli.FlakyProxy.Fault.FAILED_LATE;
import static waypost.system.support.cli.FlakyProxy.Fault.LIMITED;
import static waypost.system.support.cli.FlakyProxy.Fault.OUT_OF_QUOTA;
import static waypost.system.support.cli.FlakyProxy.Fault.STILL_COUNTING;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.kit.Loopback;
import waypost.local.Options;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.FlakyProxy;
import waypost.system.support.cli.Shell;

class RetriesTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private FlakyProxy proxy;
    private Shell shell;

    @BeforeEach
    void start() throws IOException {
        proxy = new FlakyProxy(waypost);
        shell = Shell.at(proxy.url(), brand.key());
    }

    @AfterEach
    void stop() {
        proxy.close();
    }

    @Test
    void aLinkIsMadeOnceHoweverManyAnswersAreLost() {
        proxy.spoil("POST /v1/links", List.of(LIMITED, FAILED_LATE, ANSWER_LOST));

        String printed = shell.ok("links create https://example.com/").out();

        assertThat(brand.get("/v1/links").each("shortUrl")).containsExactly(printed.strip());
        assertThat(shell.pauses()).hasSize(3).first().matches(pause -> pause.toSeconds() == 7);
    }

    @Test
    void aKeyWhoseAnswerWasLostIsMadeOnceAndNamed() {
        proxy.spoil("POST /v1/keys", List.of(LIMITED, FAILED_LATE));

        Shell.Run run = shell.run("keys create --role viewer --name Reports").expect(6);

        assertThat(run.out()).contains("Reports");
        assertThat(run.err()).contains("was made").doesNotContain("Keep the key");
        assertThat(brand.get("/v1/keys").each("name")).containsOnlyOnce("Reports");
    }

    @Test
    void aRotationIsRepeatedOnlyIfItSurelyDidNothing() {
        proxy.spoil("POST .*/rotate", List.of(LIMITED, FAILED_LATE));

        assertThat(shell.run("keys rotate", brand.get("/v1/me").text("keyId"))
                        .expect(6)
                        .err())
                .contains("may have been made");
    }

    @Test
    void aDeletionWhoseAnswerWasLostSucceeds() {
        String id = shell.ok("webhooks add http://127.0.0.1:9/ --enabled false --json")
                .text("id");
        proxy.spoil("DELETE .*", List.of(ANSWER_LOST));

        shell.ok("webhooks remove", id);
        shell.run("webhooks remove", id).expect(4);
    }

    @Test
    void aPauseTooLongToWaitForEndsTheCommandAtOnce() {
        proxy.spoil("GET /v1/me", List.of(OUT_OF_QUOTA));

        shell.run("whoami").expect(6);
        assertThat(shell.pauses()).isEmpty();
    }

    @Test
    void aReportThatIsStillBeingCountedIsWaitedForButNotForEver() {
        shell.ok("campaigns create --name Sale --destination https://example.com/");
        proxy.spoil("GET .*/stats", List.of(STILL_COUNTING, STILL_COUNTING));

        Shell.Run run = shell.ok("campaigns stats Sale --exact --csv");

        assertThat(run.out()).startsWith("start,clicks");
        assertThat(run.err()).containsOnlyOnce("being counted");
        assertThat(shell.pauses()).containsExactly(Duration.ofSeconds(3), Duration.ofSeconds(3));
        proxy.spoil("GET .*/stats", Collections.nCopies(1000, STILL_COUNTING));
        shell.run("campaigns stats Sale --exact").expect(6);
    }

    @Test
    void anOutageIsWaitedOnForABoundedTime() {
        proxy.spoil("GET /v1/me", Collections.nCopies(100, FAILED_LATE));

        shell.run("whoami").expect(6);
        assertThat(shell.pauses().stream().reduce(Duration.ZERO, Duration::plus))
                .isBetween(Duration.ofSeconds(60), Duration.ofSeconds(90));
    }

    @Test
    void anImportMakesOneCampaignAndOneJobThroughFaultsAtEveryStep(@TempDir Path folder) throws IOException {
        for (String step : List.of("POST /v1/campaigns", "POST .*/jobs", "POST .*/start")) {
            proxy.spoil(step, List.of(ANSWER_LOST, FAILED_LATE));
        }
        Path out = folder.resolve("links.csv");

        Shell.Run run = shell.typing("id\n1\n2\n")
                .ok("campaigns import - --name Sale --destination https://example.com/{id} --json --out", out);

        assertThat(brand.get("/v1/campaigns").each("id")).containsExactly(run.text("campaignId"));
        assertThat(brand.get("/v1/campaigns/" + run.text("campaignId") + "/jobs")
                        .each("id"))
                .containsExactly(run.text("id"));
        assertThat(Files.readAllLines(out)).hasSize(3);
    }

    @Test
    void aWatchThatGivesUpSaysHowToCarryOn(@TempDir Path folder) throws IOException {
        Path out = folder.resolve("links.csv");
        proxy.spoil("GET /v1/jobs/.*", List.of(FAILED_LATE, OUT_OF_QUOTA));

        String said = shell.typing("id\n1\n")
                .run("campaigns import - --name Sale --destination https://example.com/{id} --out", out)
                .expect(6)
                .err();

        assertThat(folder).isEmptyDirectory();
        shell.ok(said.substring(said.indexOf("jobs watch")).strip());
        assertThat(Files.readAllLines(out)).hasSize(2);
    }

    @Test
    void aServerThatIsDownIsReportedAtOnce() {
        proxy.close();

        assertThat(shell.run("links list").expect(6).err())
                .contains(proxy.url(), "nothing is listening", "waypost serve");
        assertThat(shell.pauses()).isEmpty();
    }

    @Test
    @Tag("embedded")
    void aPublicUrlThatIsDownIsReportedAtOnce(@TempDir Path folder) throws IOException {
        String closed = "http://127.0.0.1:" + Loopback.freePort();
        try (Waypost own = Waypost.fresh(new Options(0, true, null, URI.create(closed), Map.of()), Instant.now())) {
            Shell client = Shell.of(own, own.newBrand().key()).typing("destination\nhttps://example.com/\n");

            for (String uploadOrDownload : List.of("links import - --out", "links export --out")) {
                assertThat(client.run(uploadOrDownload, folder.resolve("links.csv"))
                                .expect(6)
                                .err())
                        .contains("No answer from " + closed + ": nothing is listening", "--public-url")
                        .doesNotContain("Trying again", "WAYPOST_URL");
            }
        }
    }
}
