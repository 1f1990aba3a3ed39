package waypost.system.contract;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import waypost.system.support.StorageUnderTest;

class ObjectsContractTest {
    @Nested
    class InMemory extends ObjectsContract {
        InMemory() {
            super(StorageUnderTest.MEMORY);
        }
    }

    @Nested
    class Embedded extends ObjectsContract {
        Embedded() {
            super(StorageUnderTest.EMBEDDED);
        }
    }

    @Nested
    @Tag("emulator")
    class OnEmulator extends ObjectsContract {
        OnEmulator() {
            super(StorageUnderTest.SDK);
        }
    }
}
