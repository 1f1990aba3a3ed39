package waypost.lambda;

import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * Starts Log4j at the first line that is logged. The SDK asks for loggers while a client is built, and starting Log4j
 * for them would be a third of the start of a function that logs nothing. Lines below the info level are dropped.
 */
public final class DeferredLogging implements SLF4JServiceProvider {
    private final IMarkerFactory markers = new BasicMarkerFactory();

    /** Has an effect only before anything has asked for a logger. */
    public static void install() {
        System.setProperty(LoggerFactory.PROVIDER_PROPERTY_KEY, DeferredLogging.class.getName());
        // Or SLF4J announces the choice, in a line that is not JSON.
        System.setProperty("slf4j.internal.verbosity", "WARN");
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return DeferredLogger::new;
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return markers;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return new NOPMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0";
    }

    @Override
    public void initialize() {}

    private static final class Log4j {
        static final ILoggerFactory LOGGERS = start();

        private static ILoggerFactory start() {
            SLF4JServiceProvider provider = ServiceLoader.load(SLF4JServiceProvider.class, Log4j.class.getClassLoader())
                    .findFirst()
                    .orElseThrow();
            provider.initialize();
            return provider.getLoggerFactory();
        }
    }

    private static final class DeferredLogger extends LegacyAbstractLogger {
        DeferredLogger(String name) {
            this.name = name;
        }

        @Override
        public boolean isTraceEnabled() {
            return false;
        }

        @Override
        public boolean isDebugEnabled() {
            return false;
        }

        @Override
        public boolean isInfoEnabled() {
            return true;
        }

        @Override
        public boolean isWarnEnabled() {
            return true;
        }

        @Override
        public boolean isErrorEnabled() {
            return true;
        }

        @Override
        protected String getFullyQualifiedCallerName() {
            return DeferredLogger.class.getName();
        }

        @Override
        protected void handleNormalizedLoggingCall(
                Level level,
                @Nullable Marker marker,
                String pattern,
                Object @Nullable [] values,
                @Nullable Throwable cause) {
            Log4j.LOGGERS
                    .getLogger(name)
                    .atLevel(level)
                    .setCause(cause)
                    .log(MessageFormatter.basicArrayFormat(pattern, values));
        }
    }
}
