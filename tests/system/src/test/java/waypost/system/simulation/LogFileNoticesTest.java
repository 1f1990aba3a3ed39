package waypost.system.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import java.util.List;
import org.junit.jupiter.api.Test;
import waypost.clicks.log.ClickLog;
import waypost.core.storage.Bucket;
import waypost.kit.MemoryBackend;
import waypost.kit.traffic.Client;
import waypost.kit.traffic.LoggedTap;
import waypost.kit.traffic.TestLinks;
import waypost.local.runner.Invocation;
import waypost.local.runner.Lambda;
import waypost.rollup.LogFileHandler;

/** The notices that S3 sends of standard log files. */
class LogFileNoticesTest {
    @Test
    void onlyTheFileThatFailsIsDeliveredAgain() {
        MemoryBackend backend = new MemoryBackend();
        backend.tables.put(TestLinks.single("brd_1", "Ab3dE7k").toItem());
        String line = LoggedTap.of(backend.clock.instant(), "/Ab3dE7k", Client.phone(1))
                .standardLine();
        backend.objects.put(Bucket.RAW_LOGS, "standard/year=2026/my log.json", line.getBytes(UTF_8));
        backend.objects.put(Bucket.RAW_LOGS, "standard/damaged.gz", new byte[] {0x1f, (byte) 0x8b, 8});
        SQSEvent event = new SQSEvent();
        event.setRecords(List.of(
                message("test", "{\"Service\": \"Amazon S3\", \"Event\": \"s3:TestEvent\"}"),
                notice("damaged", "standard/damaged.gz"),
                notice("expired", "standard/gone.gz"),
                notice("good", "standard/year%3D2026/my+log.json")));

        SQSBatchResponse response = new LogFileHandler(backend).handleRequest(event, new Invocation(Lambda.LOG_FILES));

        assertThat(response.getBatchItemFailures())
                .map(SQSBatchResponse.BatchItemFailure::getItemIdentifier)
                .containsExactly("damaged");
        assertThat(backend.objects.list(Bucket.WAREHOUSE, ClickLog.PREFIX)).hasSize(1);
        assertThat(backend.metrics.value("MissingLogFiles")).isEqualTo(1);
    }

    private static SQSEvent.SQSMessage notice(String id, String key) {
        return message(id, "{\"Records\": [{\"s3\": {\"object\": {\"key\": \"" + key + "\"}}}]}");
    }

    private static SQSEvent.SQSMessage message(String id, String body) {
        SQSEvent.SQSMessage message = new SQSEvent.SQSMessage();
        message.setMessageId(id);
        message.setBody(body);
        return message;
    }
}
