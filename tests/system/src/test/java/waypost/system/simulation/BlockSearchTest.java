package waypost.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.SortKeys;
import waypost.core.storage.TableName;
import waypost.kit.MemoryBackend;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockRepository;
import waypost.management.abuse.BlockTarget;
import waypost.management.api.TextSearch;

class BlockSearchTest {
    @Test
    void aSearchOfAFullStopListReadsAPartAtATimeAndMissesNothing() {
        MemoryBackend backend = new MemoryBackend();
        for (int i = 0; i < 25_000; i++) {
            Instant at = Instant.EPOCH.plusSeconds(i);
            Block block = new Block(
                    "blk_" + i,
                    new BlockTarget(BlockTarget.Scope.HOST, i + ".example"),
                    i % 1000 < 2 ? "Rare" : "Spam",
                    null,
                    "operator",
                    at);
            backend.tables.put(Item.of(TableName.CONTROL.key("block#" + block.id()), block)
                    .indexed(Index.BY_TOPIC, "blocks", SortKeys.of(at)));
        }
        BlockRepository blocks = new BlockRepository(backend.tables);

        List<Block> found = new ArrayList<>();
        String cursor = null;
        do {
            List<Block> read = new ArrayList<>();
            Page<Block> page = blocks.newestFirst(
                    TextSearch.ofWords("RARE"),
                    batch -> {
                        read.addAll(batch);
                        return Block::reason;
                    },
                    new PageRequest(found.size() < 20 ? 3 : 50, cursor));
            assertThat(read).hasSizeLessThanOrEqualTo(5000);
            found.addAll(page.items());
            cursor = page.nextCursor();
        } while (cursor != null);

        assertThat(found)
                .hasSize(50)
                .doesNotHaveDuplicates()
                .allMatch(block -> block.reason().equals("Rare"));
    }
}
