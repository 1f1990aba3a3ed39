package waypost.aws;

import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.athena.AthenaClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import waypost.core.backend.Backend;
import waypost.core.backend.Metrics;
import waypost.core.backend.Settings;
import waypost.core.backend.StreamShards;
import waypost.core.domain.DistributionTenants;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Queues;
import waypost.core.storage.Secrets;
import waypost.core.storage.Tables;
import waypost.core.storage.Warehouse;
import waypost.lambda.Connector;
import waypost.lambda.DynamoTables;
import waypost.lambda.PowertoolsMetrics;

/** AWS, as the template's settings describe it. A client is built only when its part is first asked for. */
public class AwsBackend implements Backend {
    private final Settings settings;
    private final Clock clock;
    private final Supplier<Tables> tables;
    private final Supplier<ObjectStore> objects;
    private final Supplier<Queues> queues;
    private final Supplier<Warehouse> warehouse;
    private final Supplier<Secrets> secrets;
    private final Supplier<Metrics> metrics;
    private final Supplier<Optional<StreamShards>> shards;
    private final Supplier<Optional<DistributionTenants>> tenants;

    public AwsBackend() {
        this(Settings.fromEnvironment(), Clock.systemUTC());
    }

    /** The setting {@code AWS_ENDPOINT_URL} points every client at an emulator, and the interceptors see each call. */
    public AwsBackend(Settings settings, Clock clock, ExecutionInterceptor... interceptors) {
        this(new Connector(settings, interceptors), settings, clock);
    }

    AwsBackend(Connector connector, Settings settings, Clock clock) {
        this.settings = settings;
        this.clock = clock;
        tables = new Lazy<>(() -> new DynamoTables(connector.connect(DynamoDbClient.builder()), settings, clock));
        objects = new Lazy<>(() -> new S3Objects(connector, settings));
        queues = new Lazy<>(() -> new SqsQueues(connector.connect(SqsClient.builder()), settings));
        warehouse =
                new Lazy<>(() -> new AthenaWarehouse(connector.connect(AthenaClient.builder()), objects(), settings));
        secrets = new Lazy<>(
                () -> new ManagedSecrets(connector.connect(SecretsManagerClient.builder()), settings, clock));
        metrics = new Lazy<>(() -> new PowertoolsMetrics(settings));
        tenants = new Lazy<>(() -> CloudFrontTenants.from(connector, settings));
        shards = new Lazy<>(
                () -> settings.find("MAX_CLICK_STREAM_SHARDS").map(_ -> new KinesisShards(connector, settings)));
    }

    @Override
    public Tables tables() {
        return tables.get();
    }

    @Override
    public ObjectStore objects() {
        return objects.get();
    }

    @Override
    public Queues queues() {
        return queues.get();
    }

    @Override
    public Warehouse warehouse() {
        return warehouse.get();
    }

    @Override
    public Secrets secrets() {
        return secrets.get();
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public Metrics metrics() {
        return metrics.get();
    }

    @Override
    public Optional<StreamShards> shards() {
        return shards.get();
    }

    @Override
    public Optional<DistributionTenants> tenants() {
        return tenants.get();
    }
}
