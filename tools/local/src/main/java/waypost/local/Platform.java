package waypost.local;

import java.time.Duration;
import waypost.core.backend.Backend;
import waypost.core.storage.ClickStream;
import waypost.local.runner.Lambda;

/** The storage under a local system: a data folder, or in tests the AWS adapters on an emulator. */
public interface Platform extends AutoCloseable {
    /** The backend that one function is given. */
    Backend backend(Lambda function);

    /** The backend that the edge, the triggers and the timers use. Its clock is the edge's. */
    Backend host();

    ClickStream clicks();

    /** How often an idle queue is asked for messages. */
    Duration pollInterval();

    @Override
    void close();
}
