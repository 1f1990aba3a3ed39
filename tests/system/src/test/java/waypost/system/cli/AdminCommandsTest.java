package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.storage.Tokens;
import waypost.local.runner.Lambda;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

class AdminCommandsTest {
    @Test
    void aBrandIsLetInSuspendedAndGivenANewKey() {
        Waypost waypost = Waypost.shared();
        Shell operator = Shell.of(waypost, waypost.operatorKey());
        String name = Tokens.random(12);
        Shell brand = Shell.of(
                waypost,
                operator.ok("admin brands create --destination-hosts a.example,b.example --json", name)
                        .text("apiKey"));

        brand.run("links create https://c.example/").expect(2);
        operator.ok("admin brands edit --destination-hosts c.example", name);
        String link = brand.ok("links create https://c.example/").out().strip();
        assertThat(operator.ok("admin brands links", name, "c.example").out()).contains(link);
        operator.ok("admin brands suspend --reason Unpaid", name);
        assertThat(brand.run("links create https://c.example/").expect(3).err()).contains("Unpaid");
        operator.ok("admin brands resume", name);
        assertThat(Shell.of(
                                waypost,
                                operator.ok("keys create --role admin --json --brand", name)
                                        .text("apiKey"))
                        .ok("whoami")
                        .out())
                .contains(name);
        assertThat(operator.ok("admin audit --brand", name).out())
                .containsSubsequence("brand.resumed", "brand.suspended", "brand.created");
        assertThat(operator.ok("admin brands usage", name).out()).contains("Clicks");
    }

    @Test
    void aLinkIsBlockedAppealedAndCleared() {
        Waypost waypost = Waypost.shared();
        Shell operator = Shell.of(waypost, waypost.operatorKey());
        Shell brand = Shell.of(waypost, waypost.newBrand().key());
        String link = brand.ok("links create https://appealed.example/").out().strip();

        String block = operator.ok("admin blocks add host appealed.example --reason Phishing --json")
                .text("id");
        assertThat(operator.ok("admin host appealed.example").out()).contains("https://appealed.example/");
        assertThat(operator.ok("admin blocks list --all").out()).contains(block);
        operator.ok("admin blocks lift", block);
        String review = operator.ok("admin reviews open --json", link).text("id");
        assertThat(operator.ok("admin reviews decide", review, "block", "--reason", "Spam")
                        .out())
                .contains("is blocked");
        brand.ok("links appeal --message Ours", link);
        assertThat(brand.ok("links hold", link).out()).contains("Spam", "Ours");
        assertThat(operator.ok("admin reviews list --all").out()).containsPattern(review + ".*Ours");
        assertThat(operator.ok("admin reviews decide", review, "clear").out()).contains("is active");
        String onPage = operator.ok("admin blocks add page https://appealed.example/ --reason Phishing --json")
                .text("id");
        Shell.Run cleared = operator.ok("admin reviews decide", review, "clear");
        assertThat(cleared.out()).contains("is blocked");
        assertThat(cleared.err()).contains("The block on the page appealed.example/ stays");
        assertThat(brand.ok("links hold", link).out()).contains("Phishing");
        operator.ok("admin blocks lift", onPage);
        assertThat(operator.ok("admin feeds refresh").out()).contains("queued");
        assertThat(operator.ok("admin feeds list").out()).contains("Feeds");
    }

    @Test
    void aDomainIsAddedVouchedForAndUsed() {
        try (Waypost waypost = Waypost.fresh()) {
            // Housekeeping would look the name up in DNS.
            waypost.whileBroken(Set.of(Lambda.HOUSEKEEPING), () -> {
                Shell operator = Shell.of(waypost, waypost.operatorKey());
                Shell brand = Shell.of(waypost, waypost.newBrand().key());

                assertThat(brand.ok("domains add go.shop.example").out()).contains("unverified", "TXT");
                assertThat(brand.ok("domains check go.shop.example").err()).contains("Ask the operator");
                brand.run("domains check other.shop.example").expect(4);
                operator.ok("admin domains verify go.shop.example");
                assertThat(brand.typing("\uFEFFUser-agent: *")
                                .ok("domains edit go.shop.example --robots-txt - --json")
                                .text("robotsTxt"))
                        .isEqualTo("User-agent: *");
                brand.ok("links create https://example.com/ --domain go.shop.example --alias a");
                assertThat(brand.ok("links show go.shop.example/a").out()).containsPattern("Domain +go.shop.example");
                assertThat(operator.ok("admin domains list").out()).contains("operator");
                brand.ok("domains remove go.shop.example");
                assertThat(brand.ok("domains list").err()).contains("No domains");
            });
        }
    }

    @Test
    @Tag("slow")
    void aReplayedLogIsCountedOnceByTheClose(@TempDir Path folder) throws IOException {
        try (Waypost waypost = Waypost.fresh(Waypost.OPTIONS, Instant.parse("2027-01-31T12:00:00Z"))) {
            Shell operator = Shell.of(waypost, waypost.operatorKey());
            BrandClient brand = waypost.newBrand();
            Path log = Files.writeString(folder.resolve("edge.log"), """
                    #Version: 1.0
                    #Fields: date time c-ip cs-method cs-protocol x-host-header cs-uri-stem sc-status cs(User-Agent) x-edge-request-id
                    2027-01-31\t13:00:00\t198.18.0.1\tGET\thttps\tlocalhost\t/%s\t302\t%s\trequest-1
                    """.formatted(
                            brand.shorten("https://example.com/"), Waypost.ANDROID.replace(" ", "%20")));
            waypost.clock().advance(Duration.ofDays(1));

            assertThat(operator.ok("admin replay", log, log).out()).contains("2 files");
            waypost.drain();
            operator.run("admin days close 2027-02-01").expect(5);
            assertThat(operator.ok("admin days close 2027-01-31").out())
                    .containsPattern("State +closed")
                    .containsPattern("Clicks +1");
            assertThat(operator.ok("admin days list").out()).containsPattern("2027-01-31 +closed +1");
            assertThat(brand.get("/v1/stats").number("clicks")).isEqualTo(1);

            Shell.Run recounted = operator.ok("admin days recount 2027-01-31 --json");
            assertThat(recounted.text("revision")).isEqualTo("2");
            assertThat(recounted.text("report/clicks")).isEqualTo("1");
        }
    }
}
