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

class QuotaAndRateTest {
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
        List<LinkQuota> environments = Stream.generate(() -> new LinkQuota(backend.tables, backend.clock))
                .limit(10)
                .toList();
        Random random = new Random(7);
        int made = 0;
        for (int i = 0; i < 150_000; i++) {
            LinkQuota environment = environments.get(random.nextInt(10));
            if (environment.hasRoomFor(brand, 1)) {
                environment.count(brand, 1);
                made++;
            }
        }

        assertThat(made).isBetween(100_000, 110_000);
        assertThat(backend.tables.items(TableName.CONTROL).getFirst().version()).isLessThan(150);
    }

    @Test
    void theQuotaStartsAgainWithTheBrandsOwnMonth() {
        Brand brand = brand(1, 1L);
        LinkQuota quota = new LinkQuota(backend.tables, backend.clock);
        backend.clock.set(Instant.parse("2026-03-31T18:29:00Z"));
        quota.count(brand, 1);

        assertThatThrownBy(() -> quota.check(brand, 1))
                .isInstanceOfSatisfying(
                        Problem.class,
                        problem -> assertThat(problem.retryAfter()).hasSeconds(60));
        backend.clock.advance(Duration.ofMinutes(1));
        assertThat(quota.hasRoomFor(brand, 1)).isTrue();
    }

    @Test
    void aJobsReservationCountsOnceAndCanShrink() {
        Brand brand = brand(1, 100L);
        LinkQuota quota = new LinkQuota(backend.tables, backend.clock);

        quota.reserve(brand, "job_1", 80);
        quota.reserve(brand, "job_1", 80);
        assertThatThrownBy(() -> quota.reserve(brand, "job_2", 30)).hasMessageContaining("20 left");
        quota.reserve(brand, "job_1", 70);
        quota.reserve(brand, "job_2", 30);
        assertThat(quota.hasRoomFor(brand, 1)).isFalse();
    }

    @Test
    void theRateStartsAgainEachMinute() {
        Brand brand = brand(2, null);
        RateLimiter rates = new RateLimiter(backend.tables, backend.clock);
        rates.take(brand);
        rates.take(brand);

        assertThatThrownBy(() -> rates.take(brand)).hasMessageContaining("2 requests a minute");
        backend.clock.advance(Duration.ofMinutes(1));
        rates.take(brand);
    }
}
