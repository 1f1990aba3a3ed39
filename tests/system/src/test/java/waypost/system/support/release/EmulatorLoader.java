package waypost.system.support.release;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import waypost.core.storage.Bucket;
import waypost.core.storage.ClickStream;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.Secrets;
import waypost.kit.Interceptor;
import waypost.local.Platform;
import waypost.system.support.EmulatedPlatform;
import waypost.system.support.release.ReleasedFolder.StoredItem;
import waypost.system.support.release.ReleasedFolder.StoredObject;
import waypost.system.support.release.ReleasedFolder.WaitingMessage;

/** Puts the released folder's items, objects, messages, log lines and secrets where a deployment keeps them. */
final class EmulatorLoader {
    private static final String LATER_SHARD = "shardId-000000000001";

    private EmulatorLoader() {}

    static Platform load(EmulatedPlatform platform, String feedsSecret) throws IOException {
        platform.setSecret(Secrets.Name.OPERATOR_KEY, ReleasedFolder.secret("operator-key"));
        platform.setSecret(Secrets.Name.FEEDS, feedsSecret);
        loadItems(platform);
        for (StoredObject object : ReleasedFolder.objects()) {
            Bucket bucket = Bucket.valueOf(upperCase(object.bucket()).replace('-', '_'));
            platform.host().objects().put(bucket, object.key(), Files.readAllBytes(object.file()));
        }
        Queues queues = platform.host().queues();
        dropLogFileNotices(queues);
        for (WaitingMessage message : ReleasedFolder.messages()) {
            queues.send(QueueName.valueOf(message.queue()), message.body());
        }
        platform.clicks().append(ReleasedFolder.uncountedLines());
        ClickStream clicks = asLaterShard(platform.clicks());
        return Interceptor.wrap(
                Platform.class, platform, (method, _, call) -> method.equals("clicks") ? clicks : call.get());
    }

    /** The release gives an item the same attributes in both homes. The SDK writes them, so that their names count. */
    private static void loadItems(EmulatedPlatform platform) {
        Map<String, String> settings = platform.stack().variables();
        try (DynamoDbClient dynamo = platform.stack().connector().connect(DynamoDbClient.builder())) {
            for (StoredItem item : ReleasedFolder.items()) {
                Map<String, AttributeValue> attributes = new HashMap<>();
                item.attributes()
                        .forEach((name, value) -> attributes.put(
                                name,
                                value instanceof String text
                                        ? AttributeValue.fromS(text)
                                        : AttributeValue.fromN(value.toString())));
                dynamo.putItem(request -> request.tableName(settings.get(upperCase(item.table()) + "_TABLE"))
                        .item(attributes));
            }
        }
    }

    /** The bucket announces each log file that is copied into it, though the release has already read most of them. */
    private static void dropLogFileNotices(Queues queues) {
        List<Queues.Message> notices;
        do {
            notices = queues.receive(QueueName.LOG_FILES, 10, Duration.ofMinutes(1));
            notices.forEach(notice -> queues.acknowledge(QueueName.LOG_FILES, notice));
        } while (!notices.isEmpty());
    }

    /**
     * Stored counts remember the first shard's last sequence number, and the emulator numbers its lines from 1. So its
     * one shard goes by another name, as it would after a resize.
     */
    private static ClickStream asLaterShard(ClickStream stream) {
        String shard = stream.shards().getFirst();
        return Interceptor.wrap(ClickStream.class, stream, (method, arguments, call) -> switch (method) {
            case "shards" -> List.of(LATER_SHARD);
            case "read" -> stream.read(shard, (String) arguments[1], (int) arguments[2]);
            default -> call.get();
        });
    }

    private static String upperCase(String name) {
        return name.toUpperCase(Locale.ROOT);
    }
}
