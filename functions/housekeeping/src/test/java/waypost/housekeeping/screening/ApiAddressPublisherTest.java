package waypost.housekeeping.screening;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import waypost.core.domain.ApiAddress;
import waypost.kit.MemoryBackend;

class ApiAddressPublisherTest {
    @Test
    void theStoredAddressFollowsTheDeployment() {
        MemoryBackend backend = new MemoryBackend();
        for (String url : List.of("https://old.example", "https://new.example")) {
            new ApiAddressPublisher(backend.tables, Optional.of(url)).run();

            assertThat(backend.tables.get(ApiAddress.KEY).map(item -> item.read(ApiAddress.class)))
                    .contains(new ApiAddress(url));
        }
    }
}
