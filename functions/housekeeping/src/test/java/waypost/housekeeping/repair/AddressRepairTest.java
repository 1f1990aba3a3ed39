package waypost.housekeeping.repair;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.housekeeping.SnapshotWiring;
import waypost.kit.MemoryBackend;
import waypost.management.audit.AuditLog;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.management.job.RepositoryWiring;

class AddressRepairTest {
    private final MemoryBackend backend = new MemoryBackend();
    private final AuditLog audit = new AuditLog(backend.tables, backend.clock);
    private final AddressRepair repair = new SnapshotWiring(new RepositoryWiring(backend)).addressRepair(3);

    @Test
    void everyAddressComesBackHoweverManyRunsItTakes() {
        LinkKey busy = linkThatHad("brd_1", "Busy001", null, "FIRST", "SECOND", "first", "THIRD");
        IntStream.range(0, 250).forEach(_ -> logEdit("brd_1", busy, "THIRD", "THIRD"));
        LinkKey cleared = linkThatHad("brd_2", "Clear01", "SHOPIN", null);

        repair.advance();
        assertThat(stored(cleared).version()).isEqualTo(1);
        IntStream.range(0, 3).forEach(_ -> repair.advance());

        assertThat(stored(busy).settings().formerSenders()).containsExactlyInAnyOrder("", "SECOND", "first");
        assertThat(stored(cleared).settings().formerSenders()).containsExactly("SHOPIN");
    }

    @Test
    void aLinkThatLostNothingIsLeftAlone() {
        LinkKey key = linkThatHad("brd_1", "Plain01", "SHOPIN", "shopin");

        repair.advance();

        assertThat(stored(key).version()).isEqualTo(1);
    }

    /** A new brand's link that has the last of these headers, and the others only in the audit log. */
    private LinkKey linkThatHad(String brandId, String code, String... senders) {
        backend.tables.write(new BrandRepository(backend.tables)
                .insert(new Brand(
                        brandId,
                        "Shop",
                        List.of("*"),
                        List.of(),
                        ZoneOffset.UTC,
                        null,
                        1000,
                        null,
                        null,
                        Instant.EPOCH)));
        LinkKey key = new LinkKey(Domain.SHARED, new Code(code));
        LinkSettings settings = LinkSettings.builder()
                .destination(new Destination("https://example.com/"))
                .sender(senders[senders.length - 1])
                .build();
        backend.tables.put(
                Link.created(key, brandId, new Creation("ticket", Instant.EPOCH, "key", null, null), settings)
                        .toItem());
        IntStream.range(1, senders.length).forEach(i -> logEdit(brandId, key, senders[i - 1], senders[i]));
        return key;
    }

    private void logEdit(String brandId, LinkKey key, String before, String after) {
        backend.clock.advance(Duration.ofSeconds(1));
        audit.commit(
                audit.entry(
                        "key",
                        "link.edited",
                        brandId,
                        key.id(),
                        Collections.singletonMap("sender", before),
                        Collections.singletonMap("sender", after)),
                List.of());
    }

    private Link stored(LinkKey key) {
        return backend.tables.get(key.storageKey()).orElseThrow().read(Link.class);
    }
}
