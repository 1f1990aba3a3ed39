package waypost.system.support;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiConsumer;
import waypost.aws.AwsBackend;
import waypost.core.backend.Backend;
import waypost.core.backend.Metrics;
import waypost.core.backend.Settings;
import waypost.core.storage.ClickStream;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Secrets;
import waypost.core.storage.Warehouse;
import waypost.kit.Interceptor;
import waypost.local.Platform;
import waypost.local.runner.Lambda;
import waypost.rig.emulator.EmulatedStack;
import waypost.rig.emulator.Emulator;
import waypost.rig.emulator.Permissions;
import waypost.rig.emulator.Permissions.Need;

/** The SDK's adapters on an emulator. Each function has its settings and its policy from the template. */
public final class EmulatedPlatform implements Platform, SecretEditor {
    private final EmulatedStack stack = Emulator.shared().deploy();
    private final Settings local;
    private final Clock clock;
    private final Metrics metrics;
    private final Backend host;
    private final MirroredWarehouse warehouse;

    public EmulatedPlatform(Settings local, Clock clock, Metrics metrics, Path folder) {
        this.local = local;
        this.clock = clock;
        this.metrics = metrics;
        host = new EmulatedBackend(withLocal(stack.variables()));
        warehouse = new MirroredWarehouse(host.objects(), folder);
    }

    public EmulatedStack stack() {
        return stack;
    }

    @Override
    public Backend backend(Lambda lambda) {
        String name = lambda.id();
        Permissions permissions = new Permissions(stack.deployment().function(name), WithinPolicy::refuse);
        return new EmulatedBackend(withLocal(stack.environment(name)), permissions) {
            // Presigning makes no call to AWS, but the address has only the signer's permissions, so they are checked
            // here.
            @Override
            public ObjectStore objects() {
                return watched(ObjectStore.class, super.objects(), (method, arguments) -> {
                    if (method.endsWith("Url")) {
                        String bucket = settings().require(arguments[0] + "_BUCKET");
                        permissions.require(new Need(
                                method.equals("uploadUrl") ? "s3:PutObject" : "s3:GetObject",
                                "arn:aws:s3:::" + bucket + "/" + arguments[1]));
                    }
                });
            }

            @Override
            public Warehouse warehouse() {
                return watched(Warehouse.class, super.warehouse(), (_, _) -> permissions.requireQueries());
            }
        };
    }

    @Override
    public Backend host() {
        return host;
    }

    @Override
    public ClickStream clicks() {
        return stack.clicks();
    }

    @Override
    public Duration pollInterval() {
        return Duration.ofMillis(500);
    }

    @Override
    public void setSecret(Secrets.Name name, String value) {
        stack.setSecret(name, value);
    }

    @Override
    public void close() {
        warehouse.close();
    }

    /** The local edge has a name and a secret of its own, and a test may add settings. */
    private Settings withLocal(Map<String, String> fromTemplate) {
        return local.withDefaults(fromTemplate);
    }

    private static <T> T watched(Class<T> type, T real, BiConsumer<String, Object[]> watcher) {
        return Interceptor.wrap(type, real, (method, arguments, call) -> {
            watcher.accept(method, arguments);
            return call.get();
        });
    }

    /** No emulator runs Athena's SQL, or keeps metrics. */
    private class EmulatedBackend extends AwsBackend {
        EmulatedBackend(Settings settings, Permissions... permissions) {
            super(settings, clock, permissions);
        }

        @Override
        public Warehouse warehouse() {
            return warehouse;
        }

        @Override
        public Metrics metrics() {
            return metrics;
        }
    }
}
