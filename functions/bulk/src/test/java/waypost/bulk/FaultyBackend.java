package waypost.bulk;

import java.time.Clock;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Queues;
import waypost.core.storage.Tables;
import waypost.kit.Interceptor;
import waypost.kit.MemoryBackend;

/** A memory home in which every call to storage goes through a saboteur. */
final class FaultyBackend extends MemoryBackend {
    /** The process dies here: nothing that catches exceptions runs. */
    static final class Killed extends Error {}

    private final MemoryBackend real;
    private final Interceptor saboteur;

    FaultyBackend(MemoryBackend real, Interceptor saboteur) {
        this.real = real;
        this.saboteur = saboteur;
    }

    JobWorker worker(Tuning tuning) {
        return BulkWiring.worker(this, tuning);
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
