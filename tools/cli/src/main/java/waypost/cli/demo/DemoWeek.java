package waypost.cli.demo;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import waypost.cli.client.Api;
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.cli.client.Retries;
import waypost.cli.terminal.ProgressBar;
import waypost.cli.terminal.Terminal;
import waypost.core.backend.NoMetrics;
import waypost.core.storage.Secrets;
import waypost.embedded.folder.DataFolder;
import waypost.local.Credentials;
import waypost.local.LocalSystem;
import waypost.local.Options;
import waypost.local.runner.Lambda;

/** Simulates a week: a real system, on a clock that jumps from each tap to the next. */
final class DemoWeek {
    /** With today, seven days, which is as long as raw log lines are kept. */
    private static final int EARLIER_DAYS = 6;

    private static final String DAY = "/v1/admin/days/{}";

    private final Instant end = Instant.now();
    private final LocalDate today = LocalDate.ofInstant(end, ZoneOffset.UTC);
    private final Instant start =
            today.minusDays(EARLIER_DAYS).atStartOfDay(ZoneOffset.UTC).toInstant();
    private final AtomicReference<Duration> behind = new AtomicReference<>(Duration.between(start, end));
    private final Terminal terminal;
    private final ProgressBar bar;

    private DemoWeek(Terminal terminal, ProgressBar bar) {
        this.terminal = terminal;
        this.bar = bar;
    }

    static Credentials play(DataFolder folder, Terminal terminal) throws IOException {
        try (ProgressBar bar = new ProgressBar(terminal)) {
            return new DemoWeek(terminal, bar).play(folder);
        }
    }

    private Credentials play(DataFolder folder) throws IOException {
        bar.spin("Starting");
        InstantSource time = () -> Instant.now().minus(requireNonNull(behind.get()));
        Options options = new Options(0, true, null, null, Map.of());
        try (LocalSystem system = LocalSystem.onFolder(
                        options, folder.root(), time.withZone(ZoneOffset.UTC), new NoMetrics())
                .open()) {
            // Leases and timeouts would end at each jump of the clock, so housekeeping waits until the week is over.
            system.setEnabled(Lambda.HOUSEKEEPING, false);
            String operatorKey = system.platform()
                    .host()
                    .secrets()
                    .get(Secrets.Name.OPERATOR_KEY)
                    .orElseThrow();
            Api operator = new Api(
                    system.url(),
                    operatorKey,
                    new Retries(terminal::note, pause -> LockSupport.parkNanos(pause.toNanos())));

            bar.spin("Making links and campaigns");
            TeaShop shop = new TeaShop(operator, system::drain, folder.temporary(), new DemoVisitors(start, end));
            send(shop.open(), system);
            behind.set(Duration.between(shop.reminderTime(), Instant.now()));
            send(shop.remind(), system);

            behind.set(Duration.ZERO);
            shop.tidyUp();
            closeDays(operator, system);
            return new Credentials(operatorKey, shop.apiKey());
        }
    }

    private void send(List<DemoVisitors.Tap> taps, LocalSystem system) throws IOException {
        try (HttpClient phones =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            for (int i = 0; i < taps.size(); i++) {
                DemoVisitors.Tap tap = taps.get(i);
                behind.set(Duration.between(tap.at(), Instant.now()));
                phones.send(tap.request(), BodyHandlers.discarding());
                bar.show("Tapping", i + 1, taps.size(), "taps");
                if (i + 1 == taps.size() || !dayOf(taps.get(i + 1)).equals(dayOf(tap))) {
                    system.deliverStandardLog();
                    system.drain();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private void closeDays(Api operator, LocalSystem system) {
        List<String> days = today.minusDays(EARLIER_DAYS)
                .datesUntil(today)
                .map(LocalDate::toString)
                .toList();
        days.forEach(day -> operator.post(DAY + "/close", day).send());
        system.setEnabled(Lambda.HOUSEKEEPING, true);
        // Days close one at a time, oldest first, and each close waits for a tick of the schedule.
        for (String day : days) {
            bar.show("Closing", days.indexOf(day), days.size(), "days");
            for (int ticks = 0;
                    !operator.get(DAY, day).send().path("state").asText().equals("closed");
                    ticks++) {
                if (ticks > EARLIER_DAYS) {
                    throw new Failure(
                            Exit.FAILED,
                            "close_failed",
                            "The demo could not close " + day + ". The log above says why.");
                }
                system.runNow("close-days");
                system.drain();
            }
        }
    }

    private static Instant dayOf(DemoVisitors.Tap tap) {
        return tap.at().truncatedTo(ChronoUnit.DAYS);
    }
}
