package waypost.local.runner;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import org.slf4j.LoggerFactory;

/** Who gets the processor when it is short. On AWS each function has processors of its own. */
public enum Priority {
    /** For work whose answer a caller is waiting for. */
    FOREGROUND,
    /** Gets about a tenth of a core that is contended, and all of one that is not. */
    BACKGROUND;

    private static final int NICENESS = 10;

    /** The JVM ignores its own thread priorities on Linux, and elsewhere niceness belongs to the whole process. */
    void applyToThisThread() {
        if (this == FOREGROUND || !System.getProperty("os.name").equals("Linux")) {
            return;
        }
        try {
            Linker linker = Linker.nativeLinker();
            linker.downcallHandle(
                            linker.defaultLookup().findOrThrow("setpriority"),
                            FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT))
                    .invokeWithArguments(/* which: by id */ 0, /* who: the caller */ 0, NICENESS);
        } catch (Throwable e) {
            LoggerFactory.getLogger(Priority.class)
                    .warn("Background work will compete with redirects: {}", e.toString());
        }
    }
}
