package waypost.local.server;

import io.vertx.core.buffer.Buffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.local.runner.Gateway;

/** Reads request bodies into memory, within a limit for each and a budget for all of them together. */
final class Bodies {
    /** A body is copied several times on its way to a handler, so this is a small part of the heap. */
    private static final long BUDGET_BYTES =
            Math.max(Gateway.MAX_PAYLOAD_BYTES, Runtime.getRuntime().maxMemory() / 24);

    /** A body this small is taken even when the budget is spent, so large ones cannot crowd out ordinary calls. */
    private static final int SMALL_BYTES = 16 * 1024;

    private final AtomicLong heldBytes = new AtomicLong();

    /** The bytes count against the budget until the future that {@code use} gives is complete. */
    void read(Exchange exchange, Function<byte[], CompletableFuture<?>> use) {
        if (exchange.declaredBytes() > Gateway.MAX_PAYLOAD_BYTES) {
            exchange.refuse(Gateway.tooLarge());
            return;
        }
        Reading reading = new Reading(exchange, use);
        exchange.acceptBody();
        exchange.request()
                .handler(reading::add)
                .exceptionHandler(_ -> reading.abandon())
                .endHandler(_ -> reading.end());
    }

    private final class Reading {
        private final Exchange exchange;
        private final Function<byte[], CompletableFuture<?>> use;
        private @Nullable Buffer body = Buffer.buffer();

        Reading(Exchange exchange, Function<byte[], CompletableFuture<?>> use) {
            this.exchange = exchange;
            this.use = use;
        }

        void add(Buffer chunk) {
            if (body == null) {
                return;
            }
            int length = body.appendBuffer(chunk).length();
            long held = heldBytes.addAndGet(chunk.length());
            if (length > Gateway.MAX_PAYLOAD_BYTES) {
                abandon();
                exchange.refuse(Gateway.tooLarge());
            } else if (held > BUDGET_BYTES && length > SMALL_BYTES) {
                abandon();
                exchange.refuse(Problem.unavailable("Too many large requests are in progress."));
            }
        }

        void abandon() {
            if (body != null) {
                heldBytes.addAndGet(-body.length());
                body = null;
            }
        }

        @SuppressWarnings("FutureReturnValueIgnored") // Only returns bytes to the budget.
        void end() {
            if (body != null) {
                byte[] bytes = body.getBytes();
                body = null;
                use.apply(bytes).whenComplete((_, _) -> heldBytes.addAndGet(-bytes.length));
            }
        }
    }
}
