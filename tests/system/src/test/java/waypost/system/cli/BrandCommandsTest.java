package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.system.support.Await;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;
import waypost.system.support.standin.Receiver;

class BrandCommandsTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand(Map.of("timeZone", "Asia/Kolkata"));
    private final Shell shell = Shell.of(waypost, brand.key());

    @Test
    void aLinkLivesItsWholeLifeByItsShortUrl() {
        String link = shell.ok(
                        "links create https://example.com/a --sender SHOPCO --tag sms --utm source=sms --expires-at",
                        "2099-01-31 19:00",
                        "--rule",
                        "os=ios countries=IN,LK https://example.com/ios?a=b")
                .out()
                .strip();

        assertThat(shell.ok("links show --json", link).text("expiresAt")).isEqualTo("2099-01-31T13:30:00Z");
        assertThat(shell.ok("explain --os ios --country LK", link).out())
                .contains("https://example.com/ios?a=b&utm_source=sms");
        JsonNode edited = shell.ok(
                        "links edit --json --destination https://example.com/b --clear expires-at,rules", link)
                .json();
        assertThat(edited.path("expiresAt").isNull() && edited.path("rules").isEmpty())
                .isTrue();
        assertThat(edited.at("/tags/0").asText()).isEqualTo("sms");
        shell.run("links edit --title Late --if-version 1", link).expect(5);
        assertThat(shell.ok("links deactivate", link).out()).contains("is deactivated");
        assertThat(shell.ok("links reactivate", link).out()).contains("is active");
        assertThat(shell.ok("links history", link).out())
                .containsSubsequence("link.edited", "/b", "link.created", "/a");
        shell.ok("links delete", link);
        assertThat(shell.ok("brand audit --from 1h").out()).contains("link.deleted");
    }

    @Test
    void aListIsClearedByTheNameOfItsOption() {
        String link = shell.ok("links create https://example.com/ --tag sms --rule", "os=ios https://example.com/ios")
                .out()
                .strip();

        JsonNode edited = shell.ok("links edit --json --clear tag,rule", link).json();

        assertThat(edited.required("tags")).isEmpty();
        assertThat(edited.required("rules")).isEmpty();
    }

    @Test
    void exitCodesTellRefusalsApart() {
        String alias = "taken-" + brand.id().substring(4);
        shell.ok("links create https://example.com/ --alias", alias);
        String viewer = shell.ok("keys create --role viewer --json").text("apiKey");

        assertThat(shell.run("--json links create https://example.com/ --alias", alias)
                        .expect(5)
                        .err())
                .startsWith("{\"code\":\"alias_taken\"");
        assertThat(shell.run("links create example.com").expect(2).err()).contains("https://");
        shell.run("links show missing").expect(4);
        shell.run("admin brands list").expect(3);
        Shell.of(waypost, viewer).run("links delete", alias).expect(3);
        Shell.of(waypost, "wrong").run("whoami").expect(3);
    }

    @Test
    void usersTextCannotCommandATerminal() {
        String job = shell.typing(
                        "Short link,Destination URL,Title\nhttps://dub.sh/x\033]0;owned\007,https://example.com/,T\n")
                .ok("links import - --dry-run --json")
                .text("id");
        shell.ok("links create https://example.com/ --title", "@pom.xml \u202e.exe");
        shell.typing("id,note\n1,a\033[2J\u009b2J\n")
                .ok("campaigns import - --name N --destination https://example.com/{id} --out -");
        shell.onTerminal(200);

        for (String line : List.of(
                "links list",
                "links list --json",
                "campaigns find N 1",
                "campaigns find N 1 --json",
                "campaigns untapped N --out -",
                "jobs watch --out - " + job)) {
            assertThat(shell.ok(line).out())
                    .as(line)
                    .contains("\\u")
                    .doesNotContainPattern("[\\x00-\\x09\\x0b-\\x1f\\x7f-\\x9f\\u202e]");
        }
        assertThat(shell.ok("campaigns find N 1 --json").text("items/0/values/note"))
                .isEqualTo("a\033[2J\u009b2J");
    }

    @Test
    void listsPageAndFitTheTerminal() {
        List<Map<String, String>> links =
                Collections.nCopies(5, Map.of("destination", "https://example.com/" + "long/".repeat(30)));
        brand.post("/v1/links/batch", Map.of("links", links)).expect(200);

        Shell.Run first = shell.ok("links list --limit 3 --json");
        assertThat(first.json().path("items")).hasSize(3);
        assertThat(shell.ok("links list --all --json --cursor", first.text("nextCursor"))
                        .json()
                        .path("items"))
                .hasSize(2);
        assertThat(shell.ok("links list --tag none --json").out()).isEqualTo("{\"items\":[],\"nextCursor\":null}\n");
        assertThat(shell.ok("links list").out()).contains("long/".repeat(30));
        assertThat(shell.onTerminal(80).ok("links list").out().lines())
                .hasSize(6)
                .allMatch(line -> line.length() <= 80);
    }

    @Test
    void aPersonIsAskedBeforeADeletion() {
        String code = brand.shorten("https://example.com/");

        shell.onTerminal(80).typing("\n").run("links delete", code).expect(1);
        assertThat(brand.get("/v1/links/" + code).text("state")).isEqualTo("active");
        shell.typing("y\n").ok("links delete", code);
        assertThat(brand.get("/v1/links/" + code).text("state")).isEqualTo("deleted");
    }

    @Test
    void statsChartAndRankClicks() {
        String code = brand.shorten("https://example.com/");
        List.of("Pune", "Pune", "Kochi")
                .forEach(city -> waypost.viewer().in("IN", city).get("/" + code).expect(302));
        brand.awaitClicks("/v1/stats", 3);

        assertThat(shell.ok("stats --from 2h --group-by city", code).out())
                .contains("3 clicks", "provisional", "By minute, in Asia/Kolkata", "└─")
                .containsPattern("Pune +2  █+.?\nKochi +1  █");
        assertThat(shell.ok("stats --group-by city --csv").out()).contains("Pune,2");
        assertThat(shell.ok("stats --top").out()).containsPattern(code + " +3");
        assertThat(shell.ok("usage").out()).contains("Month");
    }

    @Test
    void aQrCodeTakesItsFormatFromItsName(@TempDir Path folder) throws IOException {
        String code = brand.shorten("https://example.com/");

        shell.ok("links qr", code, "--out", folder.resolve("poster.png"));

        assertThat(Files.readAllBytes(folder.resolve("poster.png"))).startsWith(0x89 - 256, 'P', 'N', 'G');
        assertThat(shell.ok("links qr --out -", code).out()).contains("<svg");
        assertThat(shell.ok("links qr --track --out -", code).out())
                .isEqualTo(brand.get("/v1/links/" + code + "/qr?track=true").body());
    }

    @Test
    void aCampaignIsRepointedAndStoppedByName() {
        shell.ok("campaigns create --name Sale --destination https://example.com/a/{id}");
        String link =
                shell.ok("links create --campaign Sale --value id=7").out().strip();

        shell.ok("campaigns edit Sale --destination https://example.com/b/{id}");
        assertThat(shell.ok("links list --campaign Sale").out()).contains(link, "/b/7");
        shell.ok("campaigns deactivate Sale");
        assertThat(shell.ok("campaigns list").out()).contains("deactivated");
        shell.ok("campaigns reactivate Sale");
        assertThat(shell.ok("campaigns show Sale").out()).containsPattern("State +active");
    }

    @Test
    void keysAreRotatedAndRevoked() {
        Shell.Run made = shell.ok("keys create --role editor --name Gateway --json");
        Shell.Run rotated = shell.ok("keys rotate --json", made.text("id"));

        Shell.of(waypost, made.text("apiKey")).run("whoami").expect(3);
        assertThat(Shell.of(waypost, rotated.text("apiKey")).ok("whoami").out()).contains("as editor");
        shell.ok("keys revoke", rotated.text("id"));
        Shell.of(waypost, rotated.text("apiKey")).run("whoami").expect(3);
        assertThat(shell.ok("keys list").out()).contains("Gateway").doesNotContain(rotated.text("apiKey"));
    }

    @Test
    void aWebhookIsPingedAndItsDeliveriesListed() {
        Shell.Run added = shell.ok("webhooks add --events job.finished --json", waypost.url() + "/v1/health");
        String id = added.text("id");

        String delivery = shell.ok("webhooks ping --json", id).text("id");
        assertThat(shell.ok("webhooks deliveries", id).out()).contains(delivery, "ping");
        assertThat(shell.ok("webhooks deliveries", id, delivery).out()).containsPattern("Type +ping");
        assertThat(shell.ok("webhooks retry --json", id, delivery).text("id")).isEqualTo(delivery);
        assertThat(shell.ok("webhooks rotate --json", id).text("secret")).isNotEqualTo(added.text("secret"));
        assertThat(shell.ok("webhooks edit --enabled false", id).out()).containsPattern("Enabled +no");
        shell.ok("webhooks remove", id);
        assertThat(shell.ok("webhooks list").err()).contains("No webhooks");
    }

    @Test
    void aWebhookIsNarrowedAndWidenedAgain() {
        Shell.Run added = shell.ok(
                "webhooks add --events link.deleted --tag sms --tag mail --people-only --json",
                waypost.url() + "/v1/health");
        String id = added.text("id");
        assertThat(added.err()).contains("peopleOnly narrows none");

        assertThat(shell.ok("webhooks edit --folder Orders --no-people-only --json", id)
                        .json()
                        .path("filter"))
                .hasToString(
                        "{\"folders\":[\"Orders\"],\"tags\":[\"sms\",\"mail\"],\"campaignIds\":[],\"peopleOnly\":false}");
        assertThat(shell.ok("webhooks edit --clear filter --json", id).json().hasNonNull("filter"))
                .isFalse();
        shell.ok("webhooks remove", id);
    }

    @Test
    void aWebhookThatIsSetAsideSaysSo() {
        try (Receiver receiver = new Receiver()) {
            receiver.askForAnHour();
            String id = shell.ok("webhooks add --events job.finished --json", receiver.url())
                    .text("id");

            shell.ok("webhooks ping", id);

            String shown = Await.until(() -> shell.ok("webhooks show", id).out(), out -> out.contains("retry_after"));
            assertThat(shown).containsIgnoringCase("set aside");
            assertThat(shell.ok("webhooks list").out()).contains("retry_after");
            shell.ok("webhooks remove", id);
        }
    }

    @Test
    void anyRouteCanBeCalled() {
        String batch = "{\"links\": [{\"destination\": \"https://example.com/\", \"title\": \"50% off\"}]}";

        String code =
                shell.typing(batch).ok("api post /v1/links/batch --body -").text("items/0/code");

        assertThat(shell.ok("api GET", "/v1/links?q=50% off").text("items/0/code"))
                .isEqualTo(code);
        assertThat(shell.ok("api GET /v1/openapi.json")
                        .json()
                        .at("/components/schemas")
                        .fieldNames())
                .toIterable()
                .contains("Job", "JobRowError", "JobProblem", "KeyRotation");
        assertThat(shell.ok("brand edit --default-expiry-days 30").out()).containsPattern("Default expiry days +30");
        assertThat(shell.ok("brand edit --clear default-expiry-days").out()).doesNotContain("Default expiry");
    }
}
