package waypost.bulk;

import java.time.Clock;
import waypost.kit.Interceptor;
import waypost.kit.MemoryHome;
import waypost.office.Office;
import waypost.storage.ObjectStore;
import waypost.storage.Queues;
import waypost.storage.Tables;

/** A memory home in which every call to storage goes through a saboteur. */
final class FaultyHome extends MemoryHome {
    /** The process dies here: nothing that catches exceptions runs. */
    static final class Killed extends Error {}

    private final MemoryHome real;
    private final Interceptor saboteur;

    FaultyHome(MemoryHome real, Interceptor saboteur) {
        this.real = real;
        this.saboteur = saboteur;
    }

    Worker worker(Tuning tuning) {
        return new Worker(Office.open(this), tuning);
    }

    @Override
    public Tables tables() {
        return Interceptor.wrap(Tables.class, real.tables, saboteur);
    }

    @Override
    public ObjectStore objects() {
        return Interceptor.wrap(ObjectStore.class, real.objects, saboteur);
    }

    @Override
    public Queues queues() {
        return Interceptor.wrap(Queues.class, real.queues, saboteur);
    }

    @Override
    public Clock clock() {
        return real.clock;
    }
}
