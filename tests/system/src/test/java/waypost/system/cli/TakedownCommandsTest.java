package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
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

    @Test
    void aPersonIsAskedBeforeABlockAndAScriptIsNot() {
        Shell.Run declined = Shell.of(waypost, waypost.operatorKey())
                .onTerminal(120)
                .typing("n\n")
                .run("admin blocks add host", host, "--reason", "Spam")
                .expect(1);
        assertThat(declined.err()).contains("at least 1 link", "Block it?");
        operator.ok("admin blocks add host", host, "--reason", "Spam", "--dry-run");
        assertThat(owner.ok("links show --json", link).text("state")).isEqualTo("active");

        operator.ok("admin blocks add host", host, "--reason", "Spam");
        assertThat(operator.ok("admin blocks add host", host, "--reason", "Malware")
                        .err())
                .contains("already", "Spam");
        assertThat(owner.ok("links show --json", link).text("reason")).isEqualTo("Malware");
        assertThat(operator.ok("admin blocks list malware", word).out()).contains(host);
    }

    @Test
    void theHostOfAPastedUrlIsSearched() {
        assertThat(operator.ok("admin host", "https://me@" + host + ":8443/other?x=1")
                        .out())
                .contains(link)
                .doesNotContain("brd_");
    }

    @Test
    void aBlockedBrandIsListedAppealsAndIsFreed() {
        operator.ok("admin blocks add brand", word, "--reason", "Fraud");
        assertThat(operator.ok("admin brands list", word).out()).containsPattern("blocked.*Fraud");
        owner.ok("brand appeal --message Ours");
        assertThat(operator.ok("admin reviews list", word).out()).contains("Ours");

        assertThat(operator.ok("admin brands unblock", word).out()).contains("the brand " + word);
        assertThat(owner.ok("brand hold --json").text("appealPending")).isEqualTo("false");
    }

    @Test
    void aCampaignIsAppealedAndAStaleDecisionRefused() {
        brand.post("/v1/campaigns", Map.of("name", "Holi", "destination", "https://example.com/"));
        operator.ok("admin blocks add campaign Holi --reason Spam --brand", word);
        owner.ok("campaigns appeal Holi --message Ours");
        String review = operator.ok("admin reviews list --json", word)
                .json()
                .at("/items/0/id")
                .asText();

        operator.run("admin reviews decide", review, "clear", "--if-version", "0")
                .expect(5);
        Shell.of(waypost, waypost.operatorKey())
                .onTerminal(120)
                .typing("n\n")
                .run("admin reviews decide", review, "clear")
                .expect(1);
        assertThat(operator.ok("admin reviews decide", review, "clear", "--reason", "Sorry")
                        .out())
                .contains("Holi is active");
        assertThat(owner.ok("campaigns hold Holi").out()).contains("Sorry");
    }

    @Test
    void aReviewListsWhereTheLinkLed() {
        waypost.viewer().post("/v1/reports", Map.of("shortUrl", link)).expect(202);
        owner.ok("links edit", link, "--destination", "https://example.com/harmless");

        assertThat(operator.ok("admin reviews list", word).out()).contains("/harmless", host + "/a");
    }
}
