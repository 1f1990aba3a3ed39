package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.cli.FlakyProxy.Fault.FAILED_LATE;
import static waypost.system.support.cli.FlakyProxy.Fault.LIMITED;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.FlakyProxy;
import waypost.system.support.cli.Shell;

class TakedownCommandsTest {
    private final Waypost waypost = Waypost.shared();
    private final String word = "x" + Tokens.random(10).toLowerCase(Locale.ROOT);
    private final String host = word + ".example";
    private final BrandClient brand = waypost.newBrand(Map.of("name", word));
    private final Shell operator = Shell.of(waypost, waypost.operatorKey());
    private final Shell owner = Shell.of(waypost, brand.key());
    private final String link =
            brand.create(Map.of("destination", "https://" + host + "/a")).text("shortUrl");

    private Shell personWhoDeclines() {
        return Shell.of(waypost, waypost.operatorKey()).onTerminal(120).typing("n\n");
    }

    private String state() {
        return owner.ok("links show --json", link).text("state");
    }

    @Test
    void anOrdinaryTakedownTellsAndDoesNotAsk() {
        assertThat(operator.ok("admin blocks add host", host, "--reason", "Spam", "--dry-run")
                        .err())
                .contains("That is 1 link now");
        assertThat(state()).isEqualTo("active");

        assertThat(personWhoDeclines()
                        .ok("admin blocks add host", host, "--reason", "Spam")
                        .err())
                .contains("That is 1 link now");
        assertThat(state()).isEqualTo("blocked");

        String review = operator.ok("admin reviews open --json", link).text("id");
        assertThat(personWhoDeclines()
                        .ok("admin reviews decide", review, "clear")
                        .err())
                .containsOnlyOnce("Warning:");
    }

    @Test
    void aPersonIsAskedBeforeAWholeSuffixIsBlocked() {
        assertThat(personWhoDeclines()
                        .run("admin blocks add host", word, "--reason", "Spam")
                        .expect(1)
                        .err())
                .contains("top-level name", "Block it?");
    }

    @Test
    void aSecondBlockConflictsAndNamesTheCommandThatCorrectsTheReason() {
        String id = operator.ok("admin blocks add host --json", host, "--reason", "Spam")
                .text("id");

        String again = "admin blocks add host " + host + " --reason Malware";
        assertThat(operator.run(again).expect(5).err()).contains("admin blocks edit " + id);
        assertThat(operator.run(again, "--yes").expect(5).err()).contains("admin blocks edit BLOCK");
        operator.run(again, "--dry-run").expect(5);
        assertThat(owner.ok("links show --json", link).text("reason")).isEqualTo("Spam");

        operator.ok("admin blocks edit", id, "--reason", "Malware");
        assertThat(owner.ok("links show --json", link).text("reason")).isEqualTo("Malware");
        assertThat(operator.ok("admin blocks list --search", "malware " + word).out())
                .contains(host);
    }

    @Test
    void aFailedPreviewStopsNeitherABlockNorItsLifting() throws IOException {
        try (FlakyProxy proxy = new FlakyProxy(waypost)) {
            Shell shell = Shell.at(proxy.url(), waypost.operatorKey());
            proxy.spoil("POST /v1/admin/blocks", List.of(FAILED_LATE));
            proxy.spoil("POST .*/lift", List.of(LIMITED));

            Shell.Run blocked = shell.ok("admin blocks add host --json", host, "--reason", "Spam");
            assertThat(blocked.err()).contains("could not say");
            assertThat(state()).isEqualTo("blocked");

            assertThat(shell.ok("admin blocks lift", blocked.text("id")).err()).contains("could not say");
            assertThat(state()).isEqualTo("active");
            assertThat(shell.pauses()).isEmpty();
        }
    }

    @Test
    void yesSkipsTheCount() {
        assertThat(operator.ok("admin blocks add host --yes", host, "--reason", "Spam")
                        .err())
                .isEmpty();
    }

    @Test
    void theHostOfAPastedUrlIsSearched() {
        assertThat(operator.ok("admin host", "https://me@" + host + ":8443/other?x=1")
                        .out())
                .contains(link);
    }

    @Test
    void aBlockedBrandIsListedAppealsAndIsFreed() {
        operator.ok("admin blocks add brand", word, "--reason", "Fraud");
        assertThat(operator.ok("admin brands list --search", word).out()).containsPattern("blocked.*Fraud");
        owner.ok("brand appeal --message Ours");
        assertThat(operator.ok("admin reviews list --search", word).out()).contains("Ours");

        assertThat(operator.ok("admin brands unblock", word).out()).contains("the brand " + word);
        assertThat(owner.ok("brand hold --json").text("appealPending")).isEqualTo("false");
    }

    @Test
    void aCampaignIsAppealedAndAStaleDecisionRefused() {
        brand.post("/v1/campaigns", Map.of("name", "Holi", "destination", "https://example.com/"));
        assertThat(operator.ok("admin brands campaigns", word, "--search", "diwali")
                        .out())
                .isEmpty();
        assertThat(operator.ok("admin brands campaigns", word, "--search", "holi")
                        .out())
                .contains("Holi");
        operator.ok("admin blocks add campaign Holi --reason Spam --brand", word);
        owner.ok("campaigns appeal Holi --message Ours");
        String review = operator.ok("admin reviews list --json --search", word)
                .json()
                .at("/items/0/id")
                .asText();

        operator.run("admin reviews decide", review, "clear", "--if-version", "0")
                .expect(5);
        personWhoDeclines().run("admin reviews decide", review, "clear").expect(1);
        assertThat(operator.ok("admin reviews decide", review, "clear", "--reason", "Sorry")
                        .out())
                .contains("Holi is active");
        assertThat(owner.ok("campaigns hold Holi").out()).contains("Sorry");
    }

    @Test
    void aReviewListsWhereTheLinkLed() {
        waypost.viewer().post("/v1/reports", Map.of("shortUrl", link)).expect(202);
        owner.ok("links edit", link, "--destination", "https://example.com/harmless");

        assertThat(operator.ok("admin reviews list --search", word).out()).contains("/harmless", host + "/a");
    }
}
