package waypost.home;

import java.time.Clock;
import waypost.storage.ObjectStore;
import waypost.storage.Queues;
import waypost.storage.Secrets;
import waypost.storage.Tables;
import waypost.storage.Warehouse;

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
}
