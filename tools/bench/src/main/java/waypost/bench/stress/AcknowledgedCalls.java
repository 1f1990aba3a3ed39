package waypost.bench.stress;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.util.Collection;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import waypost.bench.Result;
import waypost.bench.rig.Rig;
import waypost.core.json.Json;

/** The creates and taps that a failing server acknowledged, to compare with what it has stored afterwards. */
final class AcknowledgedCalls {
    private final Rig rig;
    private final String tapped;
    private final Collection<String> acknowledged = new ConcurrentLinkedQueue<>();

    private final LongAdder tapsAnswered = new LongAdder();

    AcknowledgedCalls(Rig rig) {
        this.rig = rig;
        tapped = rig.newLink();
    }

    HttpResponse<String> create() {
        HttpResponse<String> answer = rig.server().attempt("POST", "/v1/links", Rig.LINK);
        if (answer.statusCode() == 201) {
            acknowledged.add(
                    Json.read(answer.body(), JsonNode.class).path("code").asText());
        }
        return answer;
    }

    int tap() {
        int status = rig.tapOnce(tapped);
        tapsAnswered.add(status == 302 ? 1 : 0);
        return status;
    }

    long tapsAnswered() {
        return tapsAnswered.sum();
    }

    Result links() {
        long lost = acknowledged.stream()
                .filter(code ->
                        rig.server().attempt("GET", "/v1/links/" + code, null).statusCode() != 200)
                .count();
        return Result.of("Acknowledged links lost", Result.format("%d of %,d", lost, acknowledged.size()))
                .against("0", lost == 0 && !acknowledged.isEmpty());
    }

    /** The clicks on the tapped link. The log is read in order, so they are all in once a later tap shows. */
    long clicks() throws InterruptedException {
        String marker = rig.newLink();
        rig.tapOnce(marker);
        for (int seconds = 0; clicks(marker) == 0; seconds++) {
            if (seconds > 300) {
                throw new IllegalStateException(
                        "counting did not resume: " + rig.server().output());
            }
            Thread.sleep(1_000);
        }
        // The marker's batch may hold other rows that are still being written.
        Thread.sleep(1_000);
        return clicks(tapped);
    }

    private long clicks(String code) {
        return rig.server()
                .call("GET", "/v1/links/" + code + "/stats", null)
                .path("clicks")
                .asLong();
    }
}
