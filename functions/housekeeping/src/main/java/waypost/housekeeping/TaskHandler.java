package waypost.housekeeping;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.aws.AwsBackend;
import waypost.core.backend.Backend;
import waypost.core.backend.Metrics;
import waypost.core.json.Json;
import waypost.core.storage.Task;
import waypost.housekeeping.capacity.StreamSizer;
import waypost.housekeeping.close.CloseTasks;
import waypost.housekeeping.domain.DomainMonitor;
import waypost.housekeeping.screening.ScreeningTasks;
import waypost.housekeeping.snapshot.SnapshotTasks;
import waypost.housekeeping.webhook.WebhookTasks;
import waypost.lambda.Invocations;
import waypost.management.office.Office;

/** Runs each task by its type. One that fails comes back, and in the end reaches the dead-letter queue. */
public final class TaskHandler implements RequestHandler<SQSEvent, SQSBatchResponse> {
    private static final Logger LOG = LoggerFactory.getLogger(TaskHandler.class);

    private final Map<String, Consumer<Task>> runners = new HashMap<>();
    private final Metrics metrics;

    public TaskHandler() {
        this(new AwsBackend());
    }

    public TaskHandler(Backend backend) {
        Office office = Office.open(backend);
        metrics = backend.metrics();
        runners.putAll(ScreeningTasks.of(office));
        runners.putAll(FileTasks.of(office));
        runners.putAll(CloseTasks.of(office));
        runners.putAll(SnapshotTasks.of(office));
        runners.putAll(WebhookTasks.of(office));
        runners.putAll(DomainMonitor.of(office));
        runners.putAll(StreamSizer.of(office));
    }

    @Override
    public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
        return Invocations.run(context, metrics, () -> {
            List<SQSBatchResponse.BatchItemFailure> failures = new ArrayList<>();
            for (SQSEvent.SQSMessage message : event.getRecords()) {
                try {
                    run(Json.read(message.getBody(), Task.class));
                } catch (RuntimeException e) {
                    LOG.error("The task in message {} failed", message.getMessageId(), e);
                    metrics.count("TasksFailed", 1);
                    failures.add(new SQSBatchResponse.BatchItemFailure(message.getMessageId()));
                }
            }
            return new SQSBatchResponse(failures);
        });
    }

    public void run(Task task) {
        Consumer<Task> runner = runners.get(task.type());
        if (runner == null) {
            throw new IllegalArgumentException("there is no task of type " + task.type());
        }
        runner.accept(task);
    }
}
