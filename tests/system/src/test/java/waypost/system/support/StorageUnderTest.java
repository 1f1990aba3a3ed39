package waypost.system.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import waypost.core.backend.Backend;
import waypost.core.storage.ClickStream;
import waypost.embedded.EmbeddedBackend;
import waypost.kit.ManualClock;
import waypost.kit.MemoryBackend;
import waypost.rig.emulator.Daemon;
import waypost.rig.emulator.EmulatedStack;
import waypost.rig.emulator.Emulator;

/** One implementation of the storage interfaces, made once and shared by the contract's tests. */
public enum StorageUnderTest {
    MEMORY,
    EMBEDDED,
    SDK,
    /** Tables alone, without transactions. */
    DYNALITE;

    private record Parts(Backend backend, ManualClock clock, ClickStream clicks) {}

    private static final Map<StorageUnderTest, Parts> MADE = new EnumMap<>(StorageUnderTest.class);

    public Backend backend() {
        return parts().backend();
    }

    public ManualClock clock() {
        return parts().clock();
    }

    public ClickStream clicks() {
        return parts().clicks();
    }

    /** An emulator's queues go by the real clock. */
    public void waitFor(Duration time) {
        clock().advance(time);
        Instant until = Instant.now().plus(time);
        while (this == SDK && Instant.now().isBefore(until)) {
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    private Parts parts() {
        return MADE.computeIfAbsent(this, StorageUnderTest::make);
    }

    private Parts make() {
        MemoryBackend memory = new MemoryBackend();
        ManualClock clock = memory.clock;
        return switch (this) {
            case MEMORY -> new Parts(memory, clock, null);
            case EMBEDDED -> {
                EmbeddedBackend backend = new EmbeddedBackend(newFolder(), memory.settings(), clock, memory.metrics);
                yield new Parts(backend, clock, backend.clickStream());
            }
            case SDK -> {
                EmulatedStack stack = Emulator.shared().deploy();
                yield new Parts(stack.backend(clock), clock, stack.clicks());
            }
            case DYNALITE ->
                new Parts(Emulator.of(Daemon.dynalite()).deployTables().backend(clock), clock, null);
        };
    }

    private static Path newFolder() {
        try {
            return Files.createTempDirectory(Path.of("target"), "contract-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
