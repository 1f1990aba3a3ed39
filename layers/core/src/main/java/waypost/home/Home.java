package waypost.home;

import java.time.Clock;
import java.util.Optional;
import waypost.shard.Shards;
import waypost.storage.ObjectStore;
import waypost.storage.Queues;
import waypost.storage.Secrets;
import waypost.storage.Tables;
import waypost.storage.Warehouse;
import waypost.tenant.Tenants;

/** AWS, or the local data folder. Each function wires its objects from one of these, once, at start-up. */
public interface Home {
    Tables tables();

    ObjectStore objects();

    Queues queues();

    Warehouse warehouse();

    Secrets secrets();

    Settings settings();

    Clock clock();

    Metrics metrics();

    /** None where the operator routes branded domains, as with the local process. */
    default Optional<Tenants> tenants() {
        return Optional.empty();
    }

    /** None where the click stream has no capacity to manage. */
    default Optional<Shards> shards() {
        return Optional.empty();
    }
}
