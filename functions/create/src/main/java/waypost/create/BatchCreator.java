package waypost.create;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.link.Link;
import waypost.management.api.ApiJson;
import waypost.management.api.Call;
import waypost.management.api.Idempotency;
import waypost.management.api.ProblemDetails;
import waypost.management.api.Problems;
import waypost.management.brand.Brand;
import waypost.management.link.CreationOperations;
import waypost.management.link.CreationOperations.BatchItem;
import waypost.management.link.CreationOperations.BatchResult;
import waypost.management.office.Office;

/** Creates a batch's links side by side. Each stands or falls alone. */
final class BatchCreator {
    private static final int LANES = 16;
    /** A password takes a good part of a second to hash, and API Gateway waits for 30. */
    private static final int MAX_PASSWORDS = 20;

    private final LinkCreator creator;
    private final Office office;

    BatchCreator(LinkCreator creator, Office office) {
        this.creator = creator;
        this.office = office;
    }

    BatchResult create(Call call) {
        List<JsonNode> requests = requests(call.json());
        Optional<Idempotency.Attempt> attempt = call.attempt();
        // Ties the key to this body, and refuses another, before any link is made.
        attempt.ifPresent(whole -> office.idempotency().reserve(whole, "batch"));
        AtomicReferenceArray<BatchItem> items = new AtomicReferenceArray<>(requests.size());
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (List<Integer> lane : lanes(requests, call.brand())) {
                threads.execute(() -> lane.forEach(i -> items.set(
                        i,
                        create(
                                call,
                                requests.get(i),
                                attempt.map(whole -> whole.part(i)).orElse(null)))));
            }
        }
        return new BatchResult(
                IntStream.range(0, requests.size()).mapToObj(items::get).toList());
    }

    private BatchItem create(Call call, JsonNode request, Idempotency.@Nullable Attempt attempt) {
        try {
            Link link = creator.create(call.brand(), call.caller().keyId(), request, attempt);
            return new BatchItem(office.links().view(link));
        } catch (RuntimeException failure) {
            return new BatchItem(ProblemDetails.of(Problems.from(failure)));
        }
    }

    /** Requests for one alias share a lane, so the first of them wins; so does all of a batch that may meet the quota. */
    private Collection<List<Integer>> lanes(List<JsonNode> requests, Brand brand) {
        int lanes = office.allowances().hasRoomFor(brand, requests.size()) ? LANES : 1;
        return IntStream.range(0, requests.size())
                .boxed()
                .collect(Collectors.groupingBy(i -> {
                    JsonNode alias = requests.get(i).path("alias");
                    return Math.floorMod(
                            alias.isTextual()
                                    ? alias.asText().toLowerCase(Locale.ROOT).hashCode()
                                    : i,
                            lanes);
                }))
                .values();
    }

    private static List<JsonNode> requests(JsonNode body) {
        JsonNode links = body.path("links");
        // The links are bound one by one, so that a bad one refuses only itself.
        ObjectNode rest = JsonNodeFactory.instance.objectNode();
        body.forEachEntry(rest::set);
        ApiJson.bind(rest.without("links"), CreationOperations.BatchRequest.class);
        if (!links.isArray() || links.isEmpty() || links.size() > CreationOperations.MAX_BATCH_LINKS) {
            throw Problem.invalid(
                    "links",
                    "give a list of 1 to " + CreationOperations.MAX_BATCH_LINKS
                            + " links; a campaign job takes millions");
        }
        if (links.valueStream().filter(link -> link.hasNonNull("password")).count() > MAX_PASSWORDS) {
            throw Problem.invalid("links", "at most " + MAX_PASSWORDS + " links of a batch may have a password");
        }
        return links.valueStream().toList();
    }
}
