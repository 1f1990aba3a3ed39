package waypost.core.backend;

import java.time.Clock;
import java.util.Optional;
import waypost.core.domain.DistributionTenants;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Queues;
import waypost.core.storage.Secrets;
import waypost.core.storage.Tables;
import waypost.core.storage.Warehouse;

/** What a home provides: AWS services, or a local data folder. Only a function's wiring sees it whole. */
public interface Backend {
    Tables tables();

    ObjectStore objects();

    Queues queues();

    Warehouse warehouse();

    Secrets secrets();

    Settings settings();

    Clock clock();

    Metrics metrics();

    /** None where the operator routes branded domains, as with the local process. */
    default Optional<DistributionTenants> tenants() {
        return Optional.empty();
    }

    /** None where the click stream has no capacity to manage. */
    default Optional<StreamShards> shards() {
        return Optional.empty();
    }
}
