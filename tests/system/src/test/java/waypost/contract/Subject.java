package waypost.contract;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import waypost.embedded.EmbeddedHome;
import waypost.emulator.Daemon;
import waypost.emulator.EmulatedStack;
import waypost.emulator.Emulator;
import waypost.home.Home;
import waypost.kit.ManualClock;
import waypost.kit.MemoryHome;
import waypost.storage.ClickStream;

/** One implementation of the storage interfaces, made once and shared by the contract's tests. */
enum Subject {
    MEMORY,
    EMBEDDED,
    SDK,
    /** Tables alone, without transactions. */
    DYNALITE;

    private record Parts(Home home, ManualClock clock, ClickStream clicks) {}

    private static final Map<Subject, Parts> MADE = new EnumMap<>(Subject.class);

    Home home() {
        return parts().home();
    }

    ManualClock clock() {
        return parts().clock();
    }

    ClickStream clicks() {
        return parts().clicks();
    }

    /** An emulator's queues go by the real clock. */
    void waitFor(Duration time) {
        clock().advance(time);
        Instant until = Instant.now().plus(time);
        while (this == SDK && Instant.now().isBefore(until)) {
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    private Parts parts() {
        return MADE.computeIfAbsent(this, Subject::make);
    }

    private Parts make() {
        MemoryHome memory = new MemoryHome();
        ManualClock clock = memory.clock;
        return switch (this) {
            case MEMORY -> new Parts(memory, clock, null);
            case EMBEDDED -> {
                EmbeddedHome home = new EmbeddedHome(newFolder(), memory.settings(), clock, memory.metrics);
                yield new Parts(home, clock, home.clickStream());
            }
            case SDK -> {
                EmulatedStack stack = Emulator.shared().deploy();
                yield new Parts(stack.home(clock), clock, stack.clicks());
            }
            case DYNALITE ->
                new Parts(Emulator.of(Daemon.dynalite()).deployTables().home(clock), clock, null);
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
