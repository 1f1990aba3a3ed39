package waypost.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.http.Percent;
import waypost.kit.traffic.TestLinks;
import waypost.system.support.simulation.LargeBrand;
import waypost.system.support.simulation.WarehouseBackend;

/** Word searches of a brand that is too large for a request to read. No task runs unasked here. */
@Tag("slow")
class LargeSearchTest {
    private WarehouseBackend backend;
    private LargeBrand brand;

    @BeforeEach
    void start(@TempDir Path folder) {
        backend = new WarehouseBackend(folder);
        brand = new LargeBrand(backend);
    }

    @AfterEach
    void close() {
        backend.close();
    }

    @Test
    void oneAnswerHasEveryMatchHoweverDeepItLies() throws IOException {
        brand.checkBuriedLinksAreFound();

        brand.user.send("PATCH", "/v1/links/old-poster", Map.of("title", "Tea"));
        assertThat(brand.search("tea poster")).containsExactly("old-poster");

        // A request that cannot be told to wait gets what a scan finds, and is told that there may be more.
        JsonNode unanswered = brand.user.send("GET", "/v1/links?q=strasse");
        assertThat(unanswered.findValuesAsText("code")).containsExactly("search_incomplete");
        assertThat(brand.user
                        .send("GET", "/v1/links?q=strasse&cursor=" + unanswered.path("nextCursor").asText())
                        .path("items"))
                .hasSize(1);
    }

    @Test
    void pagesGiveEachMatchOnceAcrossTheScanAndTheWarehousesAnswers() {
        brand.addOrders(30_000);
        List<String> expected = IntStream.range(0, 30_000)
                .filter(order -> Integer.toString(order).contains("77"))
                .mapToObj(order -> TestLinks.code('o', order))
                .toList();

        assertThat(all("77")).containsExactlyElementsOf(expected.reversed());
        // More than one of the warehouse's answers holds, and none among the newest 10,000.
        assertThat(all("o01")).hasSize(10_000).doesNotHaveDuplicates();
    }

    private List<String> all(String word) {
        String query = "limit=1000&q=" + word;
        return Stream.iterate(
                        brand.list(query),
                        Objects::nonNull,
                        page -> page.hasNonNull("nextCursor")
                                ? brand.list(query + "&cursor="
                                        + Percent.encodeComponent(page.path("nextCursor").asText()))
                                : null)
                .flatMap(page -> LargeBrand.codesIn(page).stream())
                .toList();
    }
}
