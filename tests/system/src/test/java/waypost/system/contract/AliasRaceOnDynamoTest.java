package waypost.system.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.domain.Domain;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.json.Json;
import waypost.core.link.Code;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.create.CreateHandler;
import waypost.kit.ForwardingTables;
import waypost.kit.MemoryBackend;
import waypost.manage.ManageHandler;
import waypost.rig.emulator.Daemon;
import waypost.rig.emulator.Emulator;

/** On dynalite, which settles a race as DynamoDB does. moto takes one call at a time. */
@Tag("heavy")
@Tag("emulator")
class AliasRaceOnDynamoTest {
    private static final LinkKey ALIAS = new LinkKey(Domain.SHARED, new Code("spring-sale"));

    @Test
    void ofTwoThousandClaimsOfOneAliasOneWins() {
        try (Daemon dynalite = Daemon.dynalite()) {
            Tables dynamo = Emulator.of(dynalite)
                    .deployTables()
                    .backend(Clock.systemUTC())
                    .tables();
            MemoryBackend backend = new MemoryBackend() {
                @Override
                public Tables tables() {
                    return withoutTransactions(dynamo);
                }
            };
            String brand = """
                    {"name": "Shop", "destinationHosts": ["*"], "requestsPerMinute": 1000000}""";
            Reply made = new ManageHandler(backend).answer(post("/v1/admin/brands", MemoryBackend.OPERATOR_KEY, brand));
            String key = Json.read(new String(made.body(), UTF_8), JsonNode.class)
                    .path("apiKey")
                    .asText();
            CreateHandler create = new CreateHandler(backend);

            List<Integer> statuses = IntStream.range(0, 2000)
                    .mapToObj("{\"alias\": \"spring-sale\", \"destination\": \"https://shop.example/%d\"}"::formatted)
                    .gather(Gatherers.mapConcurrent(
                            200,
                            body -> create.answer(post("/v1/links", key, body)).status()))
                    .toList();

            assertThat(statuses.stream().collect(Collectors.groupingBy(status -> status, Collectors.counting())))
                    .isEqualTo(Map.of(201, 1L, 409, 1999L));
            Link stored = dynamo.get(ALIAS.storageKey()).orElseThrow().read(Link.class);
            assertThat(stored.settings().destination().url())
                    .isEqualTo("https://shop.example/" + statuses.indexOf(201));
        }
    }

    private static Request post(String path, String key, String body) {
        Map<String, String> headers = Map.of("authorization", "Bearer " + key, "content-type", "application/json");
        return new Request("POST", path, "", headers, body.getBytes(UTF_8), "192.0.2.1");
    }

    /** Making the brand needs a transaction, which dynalite lacks. A claim must not use one. */
    private static Tables withoutTransactions(Tables dynamo) {
        return new ForwardingTables(dynamo) {
            @Override
            public boolean transact(List<Write> writes) {
                assertThat(writes).noneMatch(write -> write.key().equals(ALIAS.storageKey()));
                return writes.stream().allMatch(dynamo::write);
            }
        };
    }
}
