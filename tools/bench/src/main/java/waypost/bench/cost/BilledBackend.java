package waypost.bench.cost;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.stream.Collectors;
import waypost.core.storage.Bucket;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Tables;
import waypost.kit.Interceptor;
import waypost.kit.MemoryBackend;
import waypost.local.runner.Lambda;
import waypost.rig.template.DeployedFunction;
import waypost.rig.template.Deployment;

/**
 * A backend in memory that keeps a bill. Lambda's time cannot be counted off AWS, so it is modelled: 2 ms for an
 * invocation, 8 ms for each round trip to storage, at the function's memory in the template.
 */
final class BilledBackend extends MemoryBackend {
    private static final double INVOCATION_SECONDS = 0.002;
    private static final double ROUND_TRIP_SECONDS = 0.008;

    private final Map<String, Double> gigabytes = Deployment.byDefault().functions().stream()
            .collect(Collectors.toMap(DeployedFunction::name, function -> function.memoryMb() / 1024.0));
    private volatile Bill bill = new Bill();
    private volatile double runningGigabytes;

    Bill bill() {
        return bill;
    }

    /** Starts a new bill, and gives the old one. */
    Bill settle() {
        Bill settled = bill;
        bill = new Bill();
        return settled;
    }

    /** Starts an invocation of this function, to which the next calls are billed. */
    void invoke(Lambda function) {
        runningGigabytes = requireNonNull(gigabytes.get(function.id()));
        bill.add(Charge.INVOCATION, 1);
        bill.add(Charge.GB_SECOND, INVOCATION_SECONDS * runningGigabytes);
    }

    void waitFor(int roundTrips) {
        bill.add(Charge.GB_SECOND, roundTrips * ROUND_TRIP_SECONDS * runningGigabytes);
    }

    @Override
    public Tables tables() {
        return new BilledTables(tables, this);
    }

    @Override
    public ObjectStore objects() {
        return Interceptor.wrap(ObjectStore.class, objects, (method, arguments, call) -> {
            Object result = call.get();
            billObjects(method, arguments);
            return result;
        });
    }

    private void billObjects(String method, Object[] arguments) {
        if (method.endsWith("Url")) {
            return;
        }
        waitFor(1);
        boolean writes = method.equals("put") || method.equals("write");
        bill.add(writes || method.equals("list") ? Charge.OBJECT_PUT : Charge.OBJECT_GET, 1);
        if (writes && arguments[0] == Bucket.WAREHOUSE) {
            bill.keep(0, (double) objects.describe(Bucket.WAREHOUSE, (String) arguments[1])
                    .orElseThrow()
                    .sizeBytes());
        }
    }
}
