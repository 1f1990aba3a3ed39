package waypost.rollup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.KinesisEvent;
import com.amazonaws.services.lambda.runtime.events.KinesisEvent.KinesisEventRecord;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import waypost.aws.AwsBackend;
import waypost.core.backend.Backend;
import waypost.core.backend.Metrics;
import waypost.core.storage.ClickStream;
import waypost.lambda.Invocations;

/** Takes real-time log lines from Kinesis. A failure fails the whole batch, which is safe to deliver again. */
public final class RollupHandler implements RequestHandler<KinesisEvent, Void> {
    private final Metrics metrics;
    private final Clock clock;
    private final Rollup rollup;

    public RollupHandler() {
        this(new AwsBackend());
    }

    public RollupHandler(Backend backend) {
        this.metrics = backend.metrics();
        this.clock = backend.clock();
        this.rollup = RollupWiring.rollup(backend);
    }

    @Override
    public Void handleRequest(KinesisEvent event, Context context) {
        Invocations.run(context, metrics, () -> {
            Map<String, List<ClickStream.Entry>> byShard = event.getRecords().stream()
                    .collect(Collectors.groupingBy(
                            RollupHandler::shardOf, Collectors.mapping(this::entryOf, Collectors.toList())));
            byShard.forEach(rollup::take);
            return byShard.size();
        });
        return null;
    }

    /** An event's id is {@code SHARD:SEQUENCE}. */
    private static String shardOf(KinesisEventRecord record) {
        return record.getEventID().split(":", 2)[0];
    }

    private ClickStream.Entry entryOf(KinesisEventRecord record) {
        KinesisEvent.Record data = record.getKinesis();
        return new ClickStream.Entry(
                data.getSequenceNumber(),
                clock.instant(),
                UTF_8.decode(data.getData().duplicate()).toString());
    }
}
