package waypost.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.json.Json;
import waypost.core.storage.Secrets;
import waypost.embedded.Backups;
import waypost.kit.Loopback;
import waypost.local.runner.Lambda;
import waypost.system.support.Answer;
import waypost.system.support.Await;
import waypost.system.support.BrandClient;
import waypost.system.support.Tally;
import waypost.system.support.Waypost;
import waypost.system.support.standin.Receiver;

/** The machine's clock is wrong for a while, and is then corrected. */
@Tag("embedded")
@Tag("slow")
class WrongClockTest {
    private static final Instant NOON = Instant.parse("2026-03-10T12:00:00Z");
    private static final String TODAY = "/v1/admin/days/2026-03-10";

    @AutoClose
    private final Receiver receiver = new Receiver();

    private Waypost waypost = Waypost.fresh(Waypost.OPTIONS, NOON);
    private BrandClient brand = waypost.newBrand();
    private final String code = brand.shorten("https://example.com/");

    @AfterEach
    void stop() {
        waypost.close();
    }

    @ParameterizedTest(name = "by {0} hours")
    @ValueSource(ints = {1, 72, 9600, -72, -9600})
    void everyTapIsCountedAndSentOnce(int hours) {
        addWebhook();
        tap(code, 3);
        // These wait as a summary when the clock leaps.
        waypost.whileBroken(Set.of(Lambda.COUNTER), () -> {
            tap(code, 2);
            waypost.clock().advance(Duration.ofHours(hours));
        });
        tap(code, 4);
        waypost.run("send-clicks");
        waypost.clock().advance(Duration.ofMinutes(2));
        waypost.drain();

        waypost.clock().advance(Duration.ofHours(-hours));
        tap(code, 5);
        waypost.run("send-clicks");

        assertThat(Tally.of(waypost, brand)).isEqualTo(Tally.all(14));
        assertThat(Tally.clicksIn(receiver.messages())).isEqualTo(Tally.feed(brand, ""));
    }

    @Test
    void aServerThatRunsForSecondsWithItsClockAheadClosesNoDay() throws InterruptedException {
        tap(code, 3);
        restartAt(NOON.plus(Duration.ofDays(3)));
        // The schedules run on real time, and the close's comes every 5 s.
        Thread.sleep(Duration.ofSeconds(7));
        waypost.drain();

        restartAt(NOON.plusSeconds(60));
        tap(code, 4);

        assertThat(waypost.operator().get(TODAY).text("state")).isEqualTo("open");
        assertThat(Tally.of(waypost, brand)).isEqualTo(Tally.all(7));
    }

    @Test
    void tapsCountAfterTheRestoreOfABackupWithATapFromTheFuture(@TempDir Path backups) {
        waypost.clock().advance(Duration.ofHours(1));
        tap(code, 1);
        Backups.write(waypost.folder(), backups.resolve("backup.zip"));
        waypost.close();

        waypost = Waypost.restored(backups.resolve("backup.zip"), NOON.plusSeconds(60));
        brand = waypost.sameBrand(brand);
        tap(code, 20);

        assertThat(Tally.of(waypost, brand)).isEqualTo(Tally.all(21));
    }

    @Test
    void sinceAndANewWebhookRepeatNoTap() {
        waypost.clock().advance(Duration.ofDays(3));
        tap(code, 2);
        waypost.clock().advance(Duration.ofDays(-3));
        tap(code, 3);
        waypost.clock().advance(Duration.ofMinutes(1));
        Instant since = waypost.clock().instant();
        addWebhook();

        tap(code, 4);
        waypost.run("send-clicks");

        assertThat(Tally.feed(brand, "&since=" + since)).hasSize(4).isEqualTo(Tally.clicksIn(receiver.messages()));
    }

    @Test
    void aWebhookThatWasMadeWhileTheClockWasAheadGetsLaterTaps() {
        waypost.clock().advance(Duration.ofDays(3));
        addWebhook();
        waypost.clock().advance(Duration.ofDays(-3));

        tap(code, 2);
        waypost.run("send-clicks");

        assertThat(Tally.clicksIn(receiver.messages())).hasSize(2);
    }

    @Test
    void aBatchThatFailedWhileTheClockWasAheadHoldsUpNoLaterTap() {
        addWebhook();
        receiver.answerWith(500);
        waypost.clock().advance(Duration.ofDays(3));
        tap(code, 2);
        waypost.run("send-clicks");
        waypost.clock().advance(Duration.ofDays(-3));
        int refused = receiver.messages().size();
        receiver.answerWith(204);

        tap(code, 3);
        waypost.run("retry-webhooks");
        waypost.run("send-clicks");

        List<Receiver.Message> all = receiver.messages();
        assertThat(Tally.clicksIn(all.subList(refused, all.size()))).hasSize(5).isEqualTo(Tally.feed(brand, ""));
    }

    @Test
    void webRiskIsAskedAgainAboutAHostThatItClearedWhileTheClockWasAhead() throws IOException {
        AtomicInteger asked = new AtomicInteger();
        HttpServer webRisk = Loopback.httpServer();
        webRisk.createContext("/", exchange -> {
            asked.incrementAndGet();
            exchange.sendResponseHeaders(200, 2);
            exchange.getResponseBody().write("{}".getBytes(UTF_8));
            exchange.close();
        });
        webRisk.start();
        try {
            waypost.clock().advance(Duration.ofDays(3));
            waypost.setSecret(
                    Secrets.Name.FEEDS,
                    Json.write(Map.of("webRisk", Map.of("key", "k", "url", Loopback.url(webRisk)))));
            brand.shorten("https://shop.example/");
            assertThat(asked).hasValue(1);
            waypost.clock().advance(Duration.ofDays(-3));

            waypost.run("refresh-feeds");

            assertThat(asked).hasValue(2);
        } finally {
            webRisk.stop(0);
        }
    }

    @Test
    void aKeyThatWasRevokedWhileTheClockWasAheadStaysRevoked() {
        Answer key = brand.post("/v1/keys", Map.of("role", "viewer")).expect(201);
        BrandClient holder = new BrandClient(waypost.url(), brand.id(), key.text("apiKey"));
        holder.get("/v1/links").expect(200);

        waypost.clock().advance(Duration.ofDays(3));
        brand.delete("/v1/keys/" + key.text("id")).expect(204);
        waypost.clock().advance(Duration.ofDays(-3).plusMinutes(5));

        assertThat(holder.get("/v1/links").status()).isEqualTo(401);
    }

    @Test
    void aDayThatWasClosedBeforeItsEndGoesOnCountingAndIsBilledInFull() {
        tap(code, 3);
        closeTodayAndRestartWithTheRightClock();

        tap(code, 4);
        awaitReport(7);
        tap(code, 2);
        assertThat(awaitReport(9).field("final").asBoolean()).isFalse();
        assertThat(Tally.of(waypost, brand)).isEqualTo(Tally.all(9));
        waypost.operator().post(TODAY + "/recount").expect(202);

        waypost.clock().advance(Duration.ofDays(2));
        Answer usage = afterCloses("/v1/usage?month=2026-03", "clicks", "9");
        assertThat(usage.field("days/0/corrections")).hasSize(1);
        assertThat(brand.get("/v1/stats?to=2026-03-11&tz=UTC").text("final")).isEqualTo("true");
    }

    @Test
    void aCapHoldsExactlyOnADayThatWasClosedBeforeItsEnd() {
        String capped = brand.create(Map.of("destination", "https://example.com/", "maxClicks", 6))
                .text("code");
        tap(capped, 3);
        closeTodayAndRestartWithTheRightClock();

        tap(capped, 1);
        awaitReport(4);
        waypost.clock().advance(Duration.ofMinutes(11));
        tap(capped, 1);
        waypost.outlastCaches();
        tap(capped, 1);
        waypost.outlastCaches();

        assertThat(waypost.tap(capped).status()).isEqualTo(410);
    }

    @Test
    void aCloseThatBeganWhileTheClockWasAheadEnds() {
        tap(code, 3);
        waypost.clock().advance(Duration.ofDays(3));
        waypost.system().runNow("close-days");
        Await.until(() -> waypost.operator().get(TODAY).text("state"), state -> !state.equals("open"));
        restartAt(NOON.plusSeconds(60));

        tap(code, 4);

        awaitReport(7);
    }

    @Test
    void aClockThatIsBehindUndoesNoBill() {
        tap(code, 3);
        waypost.clock().advance(Duration.ofDays(3));
        afterCloses("/v1/usage?month=2026-03", "closedThrough", "2026-03-11");

        waypost.clock().advance(Duration.ofDays(-3));
        tap(code, 1);
        awaitReport(4);
        assertThat(brand.get("/v1/usage?month=2026-03").number("clicks")).isEqualTo(3);
        waypost.clock().advance(Duration.ofDays(4));

        assertThat(afterCloses("/v1/usage?month=2026-03", "closedThrough", "2026-03-12")
                        .number("clicks"))
                .isEqualTo(4);
    }

    private void closeTodayAndRestartWithTheRightClock() {
        waypost.clock().advance(Duration.ofDays(3));
        afterCloses("/v1/usage?month=2026-03", "closedThrough", "2026-03-11");
        restartAt(NOON.plusSeconds(60));
    }

    private void restartAt(Instant time) {
        waypost = waypost.restarted(time);
        brand = waypost.sameBrand(brand);
    }

    private Answer awaitReport(long clicks) {
        return afterCloses("/v1/stats?to=2026-03-11&tz=UTC", "clicks", Long.toString(clicks));
    }

    /** Runs the schedule, and lets time pass, until a field has a value. */
    private Answer afterCloses(String path, String field, String value) {
        for (int runs = 0; runs < 8 && !brand.get(path).text(field).equals(value); runs++) {
            waypost.clock().advance(Duration.ofSeconds(30));
            waypost.run("close-days");
        }
        Answer answer = brand.get(path);
        assertThat(answer.text(field)).as(answer::toString).isEqualTo(value);
        return answer;
    }

    private void addWebhook() {
        brand.post("/v1/webhooks", Map.of("url", receiver.url())).expect(201);
    }

    private void tap(String link, int times) {
        IntStream.range(0, times).forEach(_ -> waypost.tap(link).expect(302));
        waypost.drain();
    }
}
