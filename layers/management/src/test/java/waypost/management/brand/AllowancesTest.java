package waypost.management.brand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.core.http.Problem;
import waypost.core.storage.TableName;
import waypost.kit.MemoryBackend;

class AllowancesTest {
    private final MemoryBackend backend = new MemoryBackend();

    private static Brand brand(long requestsPerMinute, Long linksPerMonth) {
        return new Brand(
                "brd_1",
                "Shop",
                List.of("*"),
                List.of(),
                ZoneId.of("Asia/Kolkata"),
                null,
                requestsPerMinute,
                linksPerMonth,
                null,
                Instant.EPOCH);
    }

    @Test
    void tenEnvironmentsTogetherStayNearTheQuotaWithFewWrites() {
        Brand brand = brand(1, 100_000L);
        List<Allowances> environments = Stream.generate(() -> new Allowances(backend.tables, backend.clock))
                .limit(10)
                .toList();
        Random random = new Random(7);
        int made = 0;
        for (int i = 0; i < 150_000; i++) {
            Allowances environment = environments.get(random.nextInt(10));
            if (environment.hasRoomFor(brand, 1)) {
                environment.countLinks(brand, 1);
                made++;
            }
        }

        assertThat(made).isBetween(100_000, 110_000);
        assertThat(backend.tables.items(TableName.CONTROL).getFirst().version()).isLessThan(150);
    }

    @Test
    void theQuotaStartsAgainWithTheBrandsOwnMonth() {
        Brand brand = brand(1, 1L);
        Allowances allowances = new Allowances(backend.tables, backend.clock);
        backend.clock.set(Instant.parse("2026-03-31T18:29:00Z"));
        allowances.countLinks(brand, 1);

        assertThatThrownBy(() -> allowances.checkLinks(brand, 1))
                .isInstanceOfSatisfying(
                        Problem.class,
                        problem -> assertThat(problem.retryAfter()).hasSeconds(60));
        backend.clock.advance(Duration.ofMinutes(1));
        assertThat(allowances.hasRoomFor(brand, 1)).isTrue();
    }

    @Test
    void aJobsReservationCountsOnceAndCanShrink() {
        Brand brand = brand(1, 100L);
        Allowances allowances = new Allowances(backend.tables, backend.clock);

        allowances.reserveLinks(brand, "job_1", 80);
        allowances.reserveLinks(brand, "job_1", 80);
        assertThatThrownBy(() -> allowances.reserveLinks(brand, "job_2", 30)).hasMessageContaining("20 left");
        allowances.reserveLinks(brand, "job_1", 70);
        allowances.reserveLinks(brand, "job_2", 30);
        assertThat(allowances.hasRoomFor(brand, 1)).isFalse();
    }

    @Test
    void theRateStartsAgainEachMinute() {
        Brand brand = brand(2, null);
        Allowances allowances = new Allowances(backend.tables, backend.clock);
        allowances.takeRequest(brand);
        allowances.takeRequest(brand);

        assertThatThrownBy(() -> allowances.takeRequest(brand)).hasMessageContaining("2 requests a minute");
        backend.clock.advance(Duration.ofMinutes(1));
        allowances.takeRequest(brand);
    }
}
