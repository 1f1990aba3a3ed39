package waypost.system.contract;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import waypost.system.support.StorageUnderTest;

class QueuesContractTest {
    @Nested
    class InMemory extends QueuesContract {
        InMemory() {
            super(StorageUnderTest.MEMORY);
        }
    }

    @Nested
    class Embedded extends QueuesContract {
        Embedded() {
            super(StorageUnderTest.EMBEDDED);
        }
    }

    @Nested
    @Tag("emulator")
    class OnEmulator extends QueuesContract {
        OnEmulator() {
            super(StorageUnderTest.SDK);
        }
    }
}
