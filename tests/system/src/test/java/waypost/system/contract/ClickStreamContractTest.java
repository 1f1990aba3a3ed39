package waypost.system.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.storage.ClickStream;
import waypost.system.support.StorageUnderTest;

class ClickStreamContractTest {
    @Test
    void everyLineIsReadOnceInRisingOrderFromTheEmbeddedStream() {
        assertEveryLineIsReadOnceInRisingOrder(StorageUnderTest.EMBEDDED.clicks());
    }

    @Test
    @Tag("emulator")
    void everyLineIsReadOnceInRisingOrderWithinItsKinesisShard() {
        assertEveryLineIsReadOnceInRisingOrder(StorageUnderTest.SDK.clicks());
    }

    private static void assertEveryLineIsReadOnceInRisingOrder(ClickStream stream) {
        List<String> lines = IntStream.range(0, 600).mapToObj(i -> i + "\té").toList();
        stream.append(lines);

        List<String> read = new ArrayList<>();
        for (String shard : stream.shards()) {
            List<ClickStream.Entry> entries = readAll(stream, shard);
            assertThat(entries.stream().map(entry -> new BigInteger(entry.sequenceNumber())))
                    .isSorted()
                    .doesNotHaveDuplicates();
            entries.forEach(entry -> read.add(entry.line()));
        }
        assertThat(read).containsExactlyInAnyOrderElementsOf(lines);
    }

    private static List<ClickStream.Entry> readAll(ClickStream stream, String shard) {
        List<ClickStream.Entry> entries = new ArrayList<>();
        while (true) {
            List<ClickStream.Entry> page = stream.read(
                    shard, entries.isEmpty() ? null : entries.getLast().sequenceNumber(), 70);
            assertThat(page).hasSizeLessThanOrEqualTo(70);
            if (!entries.addAll(page)) {
                return entries;
            }
        }
    }
}
