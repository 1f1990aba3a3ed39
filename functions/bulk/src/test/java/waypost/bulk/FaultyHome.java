package waypost.bulk;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.util.function.Supplier;
import waypost.kit.MemoryHome;
import waypost.office.Office;
import waypost.storage.ObjectStore;
import waypost.storage.Queues;
import waypost.storage.Tables;

/** A memory home in which every call to storage goes through a saboteur. */
final class FaultyHome extends MemoryHome {
    /** The process dies here: nothing that catches exceptions runs. */
    static final class Killed extends Error {}

    interface Saboteur {
        /** May change the arguments, make the call or not, and throw. */
        Object around(String method, Object[] arguments, Supplier<Object> call);
    }

    private final MemoryHome real;
    private final Saboteur saboteur;

    FaultyHome(MemoryHome real, Saboteur saboteur) {
        this.real = real;
        this.saboteur = saboteur;
    }

    Worker worker(Tuning tuning) {
        return new Worker(Office.open(this), tuning);
    }

    @Override
    public Tables tables() {
        return wrap(Tables.class, real.tables);
    }

    @Override
    public ObjectStore objects() {
        return wrap(ObjectStore.class, real.objects);
    }

    @Override
    public Queues queues() {
        return wrap(Queues.class, real.queues);
    }

    @Override
    public Clock clock() {
        return real.clock;
    }

    private <T> T wrap(Class<T> type, T target) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (_, method, arguments) ->
                        saboteur.around(method.getName(), arguments, () -> invoke(method, target, arguments))));
    }

    private static Object invoke(Method method, Object target, Object[] arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) e.getCause();
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.toString(), e);
        }
    }
}
