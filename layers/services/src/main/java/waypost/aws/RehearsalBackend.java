package waypost.aws;

import java.time.Clock;
import waypost.core.backend.Metrics;
import waypost.core.backend.NoMetrics;
import waypost.lambda.Connector;
import waypost.lambda.RehearsalTransport;

/** The AWS adapters and the SDK's clients, connected to nothing. */
final class RehearsalBackend extends AwsBackend {
    RehearsalBackend(RehearsalTransport transport) {
        super(
                new Connector(RehearsalTransport.settings(), transport),
                RehearsalTransport.settings(),
                Clock.systemUTC());
    }

    @Override
    public Metrics metrics() {
        return new NoMetrics();
    }
}
