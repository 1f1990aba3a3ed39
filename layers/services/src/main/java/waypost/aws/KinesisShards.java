package waypost.aws;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.LimitExceededException;
import software.amazon.awssdk.services.kinesis.model.ScalingType;
import software.amazon.awssdk.services.kinesis.model.StreamDescriptionSummary;
import software.amazon.awssdk.services.kinesis.model.StreamStatus;
import waypost.core.backend.Settings;
import waypost.core.backend.StreamShards;
import waypost.lambda.Connector;
import waypost.lambda.SdkCalls;

/** The shards of a provisioned stream. */
public final class KinesisShards implements StreamShards {
    private static final Logger LOG = LoggerFactory.getLogger(KinesisShards.class);

    private final KinesisClient kinesis;
    private final String stream;

    public KinesisShards(Connector connector, Settings settings) {
        kinesis = connector.connect(KinesisClient.builder());
        stream = settings.require("CLICK_STREAM");
    }

    @Override
    public Count count() {
        StreamDescriptionSummary summary = SdkCalls.call(
                "describe the click stream",
                () -> kinesis.describeStreamSummary(request -> request.streamName(stream))
                        .streamDescriptionSummary());
        return new Count(summary.openShardCount(), summary.streamStatus() == StreamStatus.ACTIVE);
    }

    @Override
    public boolean resize(int target) {
        return SdkCalls.call("resize the click stream", () -> {
            try {
                kinesis.updateShardCount(request ->
                        request.streamName(stream).targetShardCount(target).scalingType(ScalingType.UNIFORM_SCALING));
                return true;
            } catch (LimitExceededException refusal) {
                LOG.warn("Kinesis refused {} shards: {}", target, refusal.getMessage());
                return false;
            }
        });
    }
}
