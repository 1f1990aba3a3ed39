package waypost.rig.emulator;

import java.net.URI;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.localstack.LocalStackContainer;
import waypost.rig.template.AccountRegion;
import waypost.rig.template.Deployment;

/** Where the SDK's clients are pointed, and the account that they are taken for there. */
public record Emulator(URI endpoint, String account) {
    /** The last image that needs no LocalStack account. */
    private static final String LOCALSTACK = "localstack/localstack:4.14.0";

    private static final AtomicInteger STACKS = new AtomicInteger();
    private static @Nullable Emulator shared;

    static {
        // moto speaks to Kinesis clients only in JSON.
        System.setProperty("aws.cborEnabled", "false");
    }

    /** One for the whole test run: LocalStack where Docker answers, and otherwise, or with {@code WAYPOST_EMULATOR=moto}, moto. */
    public static synchronized Emulator shared() {
        if (shared == null) {
            boolean motoWanted = "moto".equals(System.getenv("WAYPOST_EMULATOR"));
            shared = motoWanted || !DockerClientFactory.instance().isDockerAvailable()
                    ? of(Daemon.moto())
                    : localStack();
        }
        return shared;
    }

    public static Emulator of(Daemon server) {
        return new Emulator(server.endpoint(), AccountRegion.EXAMPLE.account());
    }

    /** A new stack, with the tables, buckets, queues, stream and secrets of the template. */
    public EmulatedStack deploy() {
        EmulatedStack stack = deployTables();
        new StoreSetup(stack).createStores();
        return stack;
    }

    /** A new stack with the template's tables alone, which is all that dynalite can hold. */
    public EmulatedStack deployTables() {
        AccountRegion target = new AccountRegion(
                "test-" + STACKS.incrementAndGet(), AccountRegion.EXAMPLE.region(), account, Map.of());
        EmulatedStack stack = new EmulatedStack(endpoint, new Deployment("template.yaml", target, Map.of()));
        new StoreSetup(stack).createTables();
        return stack;
    }

    private static Emulator localStack() {
        // Testcontainers removes it when the run ends.
        LocalStackContainer container =
                new LocalStackContainer(LOCALSTACK).withServices("dynamodb", "s3", "sqs", "kinesis", "secretsmanager");
        container.start();
        return new Emulator(container.getEndpoint(), "000000000000");
    }
}
