package waypost.aws;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.secretsmanager.model.ResourceNotFoundException;
import waypost.core.backend.Settings;
import waypost.core.storage.Secrets;
import waypost.lambda.SdkCalls;

/** Secrets in Secrets Manager, each named by a setting such as {@code OPERATOR_KEY_SECRET}. */
final class ManagedSecrets implements Secrets {
    private static final Duration KEPT_FOR = Duration.ofSeconds(15);

    private record Reading(Optional<String> value, Instant startedAt) {}

    private final Map<Name, Reading> readings = new ConcurrentHashMap<>();
    private final SecretsManagerClient client;
    private final Settings settings;
    private final Clock clock;

    ManagedSecrets(SecretsManagerClient client, Settings settings, Clock clock) {
        this.client = client;
        this.settings = settings;
        this.clock = clock;
    }

    @Override
    public Optional<String> get(Name name) {
        // Age goes by the wall clock, which is the only one that runs on while a snapshot lies unused.
        Instant now = clock.instant();
        Reading reading = readings.get(name);
        if (reading == null || !now.isBefore(reading.startedAt().plus(KEPT_FOR))) {
            reading = new Reading(settings.find(name.name() + "_SECRET").flatMap(this::read), now);
            readings.put(name, reading);
        }
        return reading.value();
    }

    private Optional<String> read(String id) {
        return SdkCalls.call("read a secret", () -> {
            try {
                return Optional.ofNullable(client.getSecretValue(request -> request.secretId(id))
                                .secretString())
                        .map(String::strip)
                        .filter(value -> !value.isEmpty());
            } catch (ResourceNotFoundException _) {
                return Optional.empty();
            }
        });
    }
}
