package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;
import waypost.system.support.standin.LoopbackDns;

/** What Waypost says of a domain, and what it serves after an edit, is what happened. */
class DomainAnswersTest {
    private final Waypost waypost = Waypost.shared();
    private final String name = "Shop " + Tokens.random(8);
    private final BrandClient brand = waypost.newBrand(Map.of("name", name));
    private final String domain = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
    private final String path = "/v1/domains/" + domain;

    @Test
    void aKeyThatAPatchClearsLeavesTheAppleFileAndOtherNullsStay() {
        serve("{\"applinks\":{\"apps\":[null],\"old\":1},\"webcredentials\":{},\"kept\":null}");

        brand.patch(path, "{\"appleAppSiteAssociation\":{\"applinks\":{\"old\":null},\"webcredentials\":null}}")
                .expect(200);

        assertThat(served()).isEqualTo("{\"applinks\":{\"apps\":[null]},\"kept\":null}");
    }

    @Test
    void aFileOnTheCommandLineReplacesTheOldOne(@TempDir Path folder) throws IOException {
        serve("{\"applinks\":{\"old\":1},\"webcredentials\":{}}");
        String file = "{\"applinks\":{\"new\":null}}";

        Shell.of(waypost, brand.key())
                .ok(
                        "domains edit",
                        domain,
                        "--apple-app-site-association",
                        Files.writeString(folder.resolve("apple.json"), file));

        assertThat(served()).isEqualTo(file);
    }

    @Test
    void withNoResolverNoCheckIsPromised() {
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);

        assertThat(brand.post(path + "/check").expect(202).text("warnings/0/code"))
                .isEqualTo("operator_must_verify");
        waypost.run("advance-domains");

        Answer shown = brand.get(path);
        assertThat(shown.text("nextStep")).contains("Ask the operator");
        assertThat(shown.field("checkable").asBoolean()).isFalse();
        assertThat(Shell.of(waypost, brand.key()).ok("domains show", domain).out())
                .doesNotContain("Checked at");
        Shell.Run check = Shell.of(waypost, brand.key()).ok("domains check", domain);
        assertThat(check.out()).doesNotContain("within a minute");
        assertThat(check.err()).contains("Ask the operator");
    }

    @Test
    void eachLookUpSaysWhatItFound() {
        try (LoopbackDns dns = new LoopbackDns();
                Waypost resolving = Waypost.fresh(Waypost.OPTIONS.with("DNS_RESOLVER", dns.address()), Instant.now())) {
            BrandClient owner = resolving.newBrand();
            Answer made = owner.post("/v1/domains", Map.of("domain", domain));
            String record = made.text("dnsRecords/0/name");
            Supplier<Answer> checked = () -> {
                owner.post(path + "/check").expect(202);
                resolving.run("advance-domains");
                return owner.get(path);
            };

            assertThat(checked.get().text("lookup/outcome")).isEqualTo("no_record");
            assertThat(Shell.of(resolving, owner.key())
                            .ok("domains check", domain)
                            .out())
                    .contains("within a minute");
            dns.fail(record);
            assertThat(checked.get().text("lookup/outcome")).isEqualTo("failed");
            assertThat(Shell.of(resolving, owner.key())
                            .ok("domains show", domain)
                            .out())
                    .contains("SERVFAIL")
                    .doesNotContain("dnsRecords");
            dns.publish(record, "waypost-verification=mistyped");
            Answer mistyped = checked.get();
            assertThat(mistyped.text("lookup/outcome")).isEqualTo("other_value");
            assertThat(mistyped.text("lookup/values/0")).isEqualTo("waypost-verification=mistyped");
            dns.publish(record, made.text("dnsRecords/0/value"));
            assertThat(checked.get().field("lookup").isNull()).isTrue();
            assertThat(owner.get(path).text("state")).isEqualTo("verified");
        }
    }

    @Test
    void theOperatorFindsADomainByPartOfItOrByItsBrand() {
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);
        waypost.newBrand()
                .post("/v1/domains", Map.of("domain", "other-" + domain))
                .expect(201);

        assertThat(waypost.operator()
                        .get("/v1/admin/domains?q=" + domain.substring(0, 11))
                        .each("domain"))
                .containsExactly(domain, "other-" + domain);
        assertThat(Shell.of(waypost, waypost.operatorKey())
                        .ok("admin domains list --search", name)
                        .out())
                .contains(domain)
                .doesNotContain("other-");
    }

    private void serve(String appleFile) {
        brand.post("/v1/domains", "{\"domain\":\"%s\",\"appleAppSiteAssociation\":%s}".formatted(domain, appleFile))
                .expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
    }

    private String served() {
        waypost.outlastCaches();
        return waypost.tap("http://" + domain + "/.well-known/apple-app-site-association")
                .expect(200)
                .body();
    }
}
