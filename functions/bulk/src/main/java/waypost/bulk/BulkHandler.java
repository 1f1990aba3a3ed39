package waypost.bulk;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import waypost.aws.AwsHome;
import waypost.home.Home;
import waypost.lambda.Invocations;
import waypost.office.Office;
import waypost.storage.Queues;

/** Runs the steps of jobs from {@link QueueName#JOBS}. */
public final class BulkHandler implements RequestHandler<SQSEvent, SQSBatchResponse> {
    private final Home home;
    private final Worker worker;

    public BulkHandler() {
        this(new AwsHome());
    }

    public BulkHandler(Home home) {
        this.home = home;
        this.worker = new Worker(Office.open(home), Tuning.STANDARD);
    }

    @Override
    public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
        return Invocations.run(
                context,
                home.metrics(),
                () -> new SQSBatchResponse(event.getRecords().stream()
                        .filter(record -> !worker.handle(message(record)))
                        .map(record -> new SQSBatchResponse.BatchItemFailure(record.getMessageId()))
                        .toList()));
    }

    private static Queues.Message message(SQSEvent.SQSMessage record) {
        int receives = Integer.parseInt(record.getAttributes().getOrDefault("ApproximateReceiveCount", "1"));
        return new Queues.Message(record.getMessageId(), record.getReceiptHandle(), record.getBody(), receives);
    }
}
