package waypost.local;

import java.time.Duration;
import waypost.core.backend.Backend;
import waypost.core.storage.ClickStream;
import waypost.embedded.EmbeddedBackend;
import waypost.local.runner.Lambda;

/** Gives every function the same embedded backend. */
public record FolderPlatform(EmbeddedBackend host) implements Platform {
    @Override
    public Backend backend(Lambda function) {
        return host;
    }

    @Override
    public ClickStream clicks() {
        return host.clickStream();
    }

    @Override
    public Duration pollInterval() {
        return Duration.ofMillis(50);
    }

    @Override
    public void close() {
        host.close();
    }
}
