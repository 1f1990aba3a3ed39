package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

@Tag("embedded")
class AliasRaceTest {
    @Test
    void ofTwoThousandClaimsOfOneAliasExactlyOneWins() throws Exception {
        Waypost waypost = Waypost.shared();
        BrandClient brand = waypost.newBrand();
        List<Callable<Answer>> claims = IntStream.range(0, 2_000)
                .<Callable<Answer>>mapToObj(i -> () -> brand.post(
                        "/v1/links", Map.of("alias", "one-for-2000", "destination", "https://example.com/" + i)))
                .toList();

        Map<Integer, List<Answer>> byStatus;
        try (ExecutorService callers =
                Executors.newFixedThreadPool(200, Thread.ofVirtual().factory())) {
            byStatus = callers.invokeAll(claims).stream()
                    .map(Future::resultNow)
                    .collect(Collectors.groupingBy(Answer::status));
        }

        assertThat(byStatus.keySet()).containsExactlyInAnyOrder(201, 409);
        assertThat(byStatus.get(201)).hasSize(1);
        assertThat(waypost.tap("one-for-2000").location())
                .isEqualTo(byStatus.get(201).getFirst().text("destination"));
    }
}
