package waypost.local.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.storage.StorageException;
import waypost.embedded.sqlite.SqliteClickStream;
import waypost.kit.MemoryBackend;

class StreamReaderTest {
    private final MemoryBackend backend = new MemoryBackend();
    private final List<Integer> batchSizes = new ArrayList<>();
    private SqliteClickStream stream;

    @BeforeEach
    void open(@TempDir Path folder) {
        stream = new SqliteClickStream(folder.resolve("clicks.db"), backend.clock);
    }

    @AfterEach
    void close() {
        stream.close();
    }

    private StreamReader reader(int batchSize) {
        return new StreamReader("test", stream, backend.tables, batchSize, (_, batch) -> batchSizes.add(batch.size()));
    }

    @Test
    void aNewReaderGoesOnFromTheLastBatchThatWasTaken() {
        stream.append(List.of("a", "b", "c", "d", "e"));
        StreamReader failsAtC = new StreamReader("test", stream, backend.tables, 2, (_, batch) -> {
            if (batch.getFirst().line().equals("c")) {
                throw new StorageException("down");
            }
        });
        assertThatThrownBy(failsAtC::catchUp).hasMessage("down");

        assertThat(reader(2).catchUp()).isTrue();
        assertThat(reader(2).catchUp()).isFalse();
        assertThat(batchSizes).containsExactly(2, 1);
    }

    @Test
    void longLinesComeInBatchesOfBoundedSize() {
        stream.append(Collections.nCopies(25, "x".repeat(SqliteClickStream.MAX_READ_BYTES / 10)));

        reader(10_000).catchUp();

        assertThat(batchSizes).containsExactly(10, 10, 5);
    }
}
