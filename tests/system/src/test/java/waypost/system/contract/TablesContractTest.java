package waypost.system.contract;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import waypost.system.support.StorageUnderTest;

class TablesContractTest {
    @Nested
    class InMemory extends TablesContract {
        InMemory() {
            super(StorageUnderTest.MEMORY);
        }
    }

    @Nested
    class Embedded extends TablesContract {
        Embedded() {
            super(StorageUnderTest.EMBEDDED);
        }
    }

    @Nested
    @Tag("emulator")
    class OnEmulator extends TablesContract {
        OnEmulator() {
            super(StorageUnderTest.SDK);
        }
    }

    @Nested
    @Tag("emulator")
    class OnDynalite extends TablesContract {
        OnDynalite() {
            super(StorageUnderTest.DYNALITE);
        }
    }
}
