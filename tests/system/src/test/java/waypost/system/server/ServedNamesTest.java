package waypost.system.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static waypost.system.server.PublicServer.DESTINATION;
import static waypost.system.server.PublicServer.LINKS;
import static waypost.system.server.PublicServer.PENDING;
import static waypost.system.server.PublicServer.VERIFIED;

import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.backend.NoMetrics;
import waypost.core.http.Percent;
import waypost.embedded.Backups;
import waypost.embedded.folder.DataFolder;
import waypost.local.LocalSystem;
import waypost.local.server.TrustedProxies;
import waypost.system.support.Answer;
import waypost.system.support.standin.MockProvider;

/** What is served under which name, with and without a name for the API. */
class ServedNamesTest {
    private static final String API = "https://api.example";
    private static final String BRANDED = "https://" + VERIFIED;

    private static PublicServer named;
    private static PublicServer plain;

    @BeforeAll
    static void start() {
        named = new PublicServer("api.example", TrustedProxies.parse("127.0.0.4/30"));
        plain = new PublicServer(null, TrustedProxies.LOOPBACK);
    }

    @AfterAll
    static void stop() {
        named.close();
        plain.close();
    }

    @Test
    void theApiAndTheConsoleAnswerUnderTheirNameOnly() {
        for (String own : List.of(API, "https://API.example.:8443")) {
            named.brand.get(own + "/v1/links").expect(200);
            named.anyone.get(own + "/console/").expect(200);
        }
        for (String other : List.of(LINKS, BRANDED, "http://localhost", "", "https://api.example.elsewhere.example")) {
            for (String path : List.of("/v1/links", "/v1/health", "/v1/admin/brands")) {
                assertWrongHost(named.operator.get(other + path));
            }
            assertWrongHost(named.brand.post(other + "/v1/links", Map.of("destination", DESTINATION)));
        }
    }

    @Test
    void theSharedDomainLeadsToTheConsoleAndABrandedOneDoesNot() {
        for (String path : List.of("/console/", "/console?x")) {
            assertThat(named.viewer.get(LINKS + path).location()).isEqualTo(API + path);
            assertThat(named.viewer.get(BRANDED + path).expect(404).body())
                    .contains("<p>This name serves only short links");
        }
    }

    @Test
    void theApisNameServesNoShortLink() {
        String shortUrl = named.shorten();

        assertThat(named.viewer.get(shortUrl).location()).isEqualTo(DESTINATION);
        assertThat(shortUrl).startsWith(LINKS + "/");
        assertThat(named.viewer.get(shortUrl.replace(LINKS, API)).expect(404).body())
                .contains("serves no short links");
        assertThat(named.viewer.get(API + "/").location()).isEqualTo(API + "/console/");
    }

    @Test
    void theSharedDomainCanBeTheApisName() {
        try (PublicServer one = new PublicServer("go.example", TrustedProxies.LOOPBACK)) {
            assertThat(one.viewer.get(one.shorten()).location()).isEqualTo(DESTINATION);
            assertWrongHost(one.brand.get(BRANDED + "/v1/links"));
        }
    }

    @Test
    void filesGoThroughTheApisName() {
        String upload = named.brand
                .post(API + "/v1/imports", Map.of("domain", VERIFIED))
                .text("uploadUrl");

        assertThat(upload).startsWith(API + "/_files/");
        assertWrongHost(named.anyone.send("PUT", upload.replace(API, LINKS), "url\n"));
        named.anyone.send("PUT", upload, "url\n").expect(200);
    }

    @Test
    void sharesBearTheApisNameAndEarlierOnesLeadThere() {
        String url = named.brand
                .post(API + "/v1/shares", Map.of("tag", "sms"))
                .expect(201)
                .text("url");

        assertThat(url).startsWith(API + "/");
        named.viewer.get(url).expect(200);
        assertThat(named.viewer.get(url.replace(API, LINKS)).location()).isEqualTo(url);
        assertWrongHost(named.viewer.get(url.replace(API, BRANDED)));
    }

    @Test
    void aViewersPageLinksToAReportFormThatOpens() {
        for (PublicServer server : List.of(named, plain)) {
            String shortUrl =
                    server.shorten(Map.of("destination", DESTINATION, "domain", VERIFIED, "password", "open sesame"));
            String form = server.viewer
                    .get(shortUrl)
                    .body()
                    .replaceFirst("(?s).*href=\"([^\"]*/v1/reports/new[^\"]*)\".*", "$1");

            assertThat(form).startsWith(server.api + "/v1/reports/new");
            server.viewer.get(form).expect(200);
        }
    }

    @Test
    void signingInKeepsToTheApisName() {
        assertThat(named.brand.post(API + "/v1/session", Map.of()).expect(201).header("set-cookie"))
                .startsWith("__Host-waypost-session=");
        try (MockProvider provider = MockProvider.of(named.waypost)) {
            assertThat(Percent.decode(named.anyone
                            .get(API + provider.startPath())
                            .expect(303)
                            .location()))
                    .contains("redirect_uri=" + API + "/v1/sign-in/callback");
        }
    }

    @Test
    void noBrandCanRegisterTheApisName() {
        assertThat(named.brand
                        .post(API + "/v1/domains", Map.of("domain", "API.example."))
                        .text("code"))
                .isEqualTo("shared_domain");
    }

    @Test
    void aBrandsDomainCannotBecomeTheApisName(@TempDir Path temporary) {
        Path copy = temporary.resolve("data");
        Backups.write(plain.waypost.folder(), temporary.resolve("backup.zip"));
        Backups.restore(temporary.resolve("backup.zip"), new DataFolder(copy));

        assertThatThrownBy(() -> serve(copy, VERIFIED))
                .hasMessageContaining(VERIFIED + " is a brand's verified domain");
        serve(copy, PENDING).close();
    }

    @Test
    void aBrandedDomainServesItsLinksAndNothingOfThePlatform() {
        String shortUrl = named.shorten(Map.of("destination", DESTINATION, "domain", VERIFIED));

        assertThat(named.viewer.get(shortUrl).location()).isEqualTo(DESTINATION);
        for (String path : List.of("/v1/%61dmin/brands", "/v1/session", "/v1/sign-in/callback")) {
            assertWrongHost(named.operator.get(BRANDED + path));
        }
        assertWrongHost(named.brand.post(BRANDED + "/v1/session", Map.of()));
        assertThat(named.operator.get(BRANDED + "/%761/admin/brands").status()).isEqualTo(404);
    }

    @Test
    void withNoNameForTheApiEveryNameServesItAndOnlyTheOwnOnesASession() {
        for (String name : List.of(LINKS, BRANDED, "", "http://waypost:8080", "https://" + PENDING)) {
            plain.operator.get(name + "/v1/admin/brands").expect(200);
            plain.anyone.get(name + "/console/").expect(200);
        }
        plain.brand.post(LINKS + "/v1/session", Map.of()).expect(201);
        plain.brand.post(BRANDED + "/v1/session", Map.of()).expect(403);
    }

    @Test
    void onlyANamedProxyIsBelieved() {
        String shortUrl = named.shortenByCountry();
        HostClient claimingIndia = named.viewer.with("cloudfront-viewer-country", "IN");

        assertThat(claimingIndia.from("127.0.0.7").get(shortUrl).location()).endsWith("/india");
        for (String stranger : List.of("127.0.0.1", "127.0.0.3", "127.0.0.8")) {
            assertThat(claimingIndia.from(stranger).get(shortUrl).location()).isEqualTo(DESTINATION);
        }
    }

    @Test
    void aStrangerCannotPassForManyVisitors() {
        assertThat(visitorsWhenThreeAreForwardedBy("127.0.0.5")).isEqualTo(3);
        assertThat(visitorsWhenThreeAreForwardedBy("127.0.0.9")).isEqualTo(1);
    }

    private static long visitorsWhenThreeAreForwardedBy(String peer) {
        String shortUrl = named.shorten();
        for (String address : List.of("198.18.0.1", "198.18.0.2", "198.18.0.3")) {
            named.viewer.from(peer).with("x-forwarded-for", address).get(shortUrl);
        }
        named.waypost.drain();
        return named.brand
                .get(API + "/v1/links" + URI.create(shortUrl).getPath() + "/stats")
                .number("uniques");
    }

    private static LocalSystem serve(Path folder, String apiHost) {
        return LocalSystem.onFolder(
                PublicServer.options(apiHost, TrustedProxies.LOOPBACK), folder, Clock.systemUTC(), new NoMetrics());
    }

    private static void assertWrongHost(Answer answer) {
        assertThat(answer.expect(404).text("code")).isEqualTo("wrong_host");
    }
}
