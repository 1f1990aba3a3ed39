package waypost.local;

import java.time.Duration;
import waypost.embedded.EmbeddedHome;
import waypost.home.Home;
import waypost.runner.Lambda;
import waypost.storage.ClickStream;

/** Every function on one embedded home. */
public record FolderPlatform(EmbeddedHome host) implements Platform {
    @Override
    public Home home(Lambda function) {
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
