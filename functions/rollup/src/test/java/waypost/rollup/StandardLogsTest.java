package waypost.rollup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import waypost.core.link.Link;
import waypost.core.storage.Bucket;
import waypost.kit.traffic.Client;
import waypost.kit.traffic.LoggedTap;
import waypost.kit.traffic.TestLinks;

class StandardLogsTest {
    private final RollupFixture rig = new RollupFixture();
    private final StandardLogs logs = RollupWiring.standardLogs(rig.backend);
    private final Link link = rig.store(TestLinks.single("brd_1", "Ab3dE7k"));

    @Test
    void aLegacyFileReachesTheClickLogOnceAndNeverTheLiveCounts() {
        String header =
                "#Fields: date time c-ip cs-method cs(Host) cs-uri-stem sc-status cs(User-Agent) x-edge-request-id x-host-header\n";
        String line = "2026-03-01\t19:00:00\t192.0.2.1\tGET\td1.cloudfront.net\t/Ab3dE7k\t302\t%s\tid-1\twp.example\n"
                .formatted(Client.ANDROID_CHROME.replace(" ", "%2520"));
        store("standard/legacy.log", ("#Version: 1.0\n" + header + line + "cut\tshort\n").getBytes(UTF_8));

        logs.take("standard/legacy.log");
        logs.take("standard/legacy.log");

        assertThat(rig.logged())
                .singleElement()
                .matches(click -> !click.isBot() && click.requestId().equals("id-1"));
        assertThat(rig.clicks(link)).isZero();
        assertThat(rig.setAside()).startsWith(header).endsWith("cut\tshort\n");
    }

    @Test
    void bothLogsGiveARequestTheSameVisitor() {
        LoggedTap tap = rig.tap("/Ab3dE7k", Client.phone(1));
        rig.take(tap);
        store("standard/a.json", tap.standardLine().getBytes(UTF_8));

        logs.take("standard/a.json");

        assertThat(rig.logged())
                .hasSize(2)
                .map(click -> click.requestId() + click.visitor())
                .containsOnly(tap.requestId() + rig.logged().getFirst().visitor());
    }

    @Test
    void anotherFileUnderTheSameNameReplacesNothing() {
        for (int i = 0; i < 2; i++) {
            store(
                    "standard/a.json",
                    rig.tap("/Ab3dE7k", Client.phone(i)).standardLine().getBytes(UTF_8));
            logs.take("standard/a.json");
        }
        assertThat(rig.logged()).hasSize(2);
    }

    @Test
    void aFileCutShortKeepsItsFirstLinesAndFails() throws IOException {
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzipped)) {
            for (int i = 0; i < 2000; i++) {
                out.write(rig.tap("/Ab3dE7k", Client.phone(i)).standardLine().getBytes(UTF_8));
            }
        }
        store("standard/cut.gz", Arrays.copyOf(gzipped.toByteArray(), gzipped.size() / 2));

        assertThatThrownBy(() -> logs.take("standard/cut.gz")).hasMessageContaining("cut short");
        assertThat(rig.logged()).hasSizeBetween(800, 1100);
    }

    private void store(String key, byte[] content) {
        rig.backend.objects.put(Bucket.RAW_LOGS, key, content);
    }
}
