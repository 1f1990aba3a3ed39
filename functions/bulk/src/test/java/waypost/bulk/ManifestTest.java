package waypost.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import waypost.core.json.Json;
import waypost.core.link.Link;
import waypost.core.storage.Bucket;
import waypost.core.storage.JsonLines;
import waypost.core.storage.ObjectStore;
import waypost.management.job.Job;
import waypost.management.job.JobMessages;
import waypost.management.job.JobSpec;
import waypost.management.job.Manifests;
import waypost.management.link.LinkRow;

class ManifestTest {
    private static final JobSpec.Import IMPORT = new JobSpec.Import(Shop.OWN_DOMAIN, false, null, null, null);
    private static final String THREE_CHUNKS = IntStream.range(0, 25)
            .mapToObj(i -> "c%d,https://shop.example/,tag%d,%s\n".formatted(i, i, i % 2 == 0 ? "active" : "disabled"))
            .collect(Collectors.joining("", "code,url,tags,state\n", ""));

    private final Shop shop = new Shop();

    @Test
    void aPersonalLinksLineHoldsNothingThatIsUnset() {
        shop.run(shop.recipients(Shop.TEMPLATE), Shop.customers(1));

        assertThat(lines().getFirst().fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder(
                        "format_version link_id domain code brand_id campaign_id job_id file_row placeholder_values created_at"
                                .split(" "));
    }

    @Test
    void aRepairRestoresEveryPartAndASecondOneWritesNothing() {
        Job job = shop.jobs.require(shop.run(IMPORT, THREE_CHUNKS).id());
        List<JsonNode> whole = lines();
        assertThat(whole.get(1).get("standing").asText()).isEqualTo("deactivated");
        assertThat(whole.get(1).get("tags")).hasToString("[\"tag1\"]");
        dropTagsAndStates();
        assertThat(lines()).noneMatch(line -> line.has("tags") || line.has("standing"));

        repair(job);
        List<ObjectStore.Entry> repaired = parts();
        repair(job);

        assertThat(lines()).isEqualTo(whole);
        assertThat(parts()).hasSize(3).isEqualTo(repaired);
        assertThat(shop.jobs.require(job.id())).isEqualTo(job);
    }

    @Test
    void aRepairTakesNothingFromALinkThatHasChanged() {
        Job job = shop.jobs.require(shop.run(IMPORT, THREE_CHUNKS).id());
        List<JsonNode> asMade = lines();
        for (Link link : shop.links()) {
            shop.backend.tables.put(
                    link.changed(link.settings(), link.restrictions().withDeactivated(true), job.createdAt())
                            .toItem());
        }

        repair(job);

        assertThat(lines()).isEqualTo(asMade);
    }

    private void repair(Job job) {
        shop.backend.clock.advance(Duration.ofMinutes(1));
        new JobMessages(shop.jobs, shop.backend.queues).sendRepairs(job);
        shop.drain(shop.worker);
    }

    private void dropTagsAndStates() {
        for (ObjectStore.Entry part : parts()) {
            JsonLines.write(
                    shop.backend.objects,
                    Bucket.WAREHOUSE,
                    part.key(),
                    lines(part).stream()
                            .map(line -> ((ObjectNode) line).remove(List.of("tags", "standing")))
                            .map(line -> Json.read(line.toString(), LinkRow.class)));
        }
    }

    private List<ObjectStore.Entry> parts() {
        return shop.backend.objects.list(Bucket.WAREHOUSE, Manifests.PREFIX).toList();
    }

    private List<JsonNode> lines() {
        return parts().stream().flatMap(part -> lines(part).stream()).toList();
    }

    private List<JsonNode> lines(ObjectStore.Entry part) {
        return JsonLines.read(shop.backend.objects, Bucket.WAREHOUSE, part.key(), JsonNode.class)
                .orElseThrow();
    }
}
