package waypost.create;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import waypost.aws.ApiPriming;
import waypost.aws.ApiRehearsal;
import waypost.core.backend.Backend;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.storage.TableName;
import waypost.kit.MemoryBackend;
import waypost.lambda.HttpFunction;
import waypost.management.api.Authenticator;

class CreateRehearsalTest {
    private final MemoryBackend real = new MemoryBackend();
    private final CreateHandler handler = new CreateHandler(real);
    private final List<Request> madeUp = new ArrayList<>();
    private final List<Integer> statuses = new ArrayList<>();

    @Test
    void everyRoundMakesLinksAndFindsOneThatExists() {
        ApiRehearsal rehearsal = watchedRehearsal();

        rehearsal.round();
        rehearsal.round();

        assertThat(statuses).containsExactly(201, 201, 200, 200, 201, 201, 200, 200);
    }

    @Test
    void theRealHandlerKnowsNothingThatWasMadeUp() {
        prime(this::watchedRehearsal);

        assertThat(madeUp)
                .isNotEmpty()
                .allMatch(request -> handler.answer(request).status() == 401);
        assertThat(TableName.values())
                .allMatch(table -> real.tables.items(table).isEmpty());
    }

    @Test
    void noRoundStartsAfterTheLimit() {
        prime(this::watchedRehearsal);

        assertThat(statuses).hasSize(4);
    }

    @Test
    void aRefusalEndsTheRehearsalAndNotTheFunction() {
        ApiRehearsal refused = new ApiRehearsal(
                watched(CreateHandler::new), (api, _) -> api.call("POST", "/v1/links", "{\"alias\": 1}"));
        assertThatThrownBy(refused::round).hasMessageContaining("POST /v1/links was refused");

        prime(() -> refused);
        prime(() -> {
            throw new NoClassDefFoundError();
        });

        assertThat(statuses).hasSize(2).allMatch(status -> status >= 400);
    }

    private void prime(Supplier<ApiRehearsal> rehearsal) {
        ApiPriming.of(handler, Authenticator.withUnknownKey("POST", "/v1/links"), rehearsal, Duration.ZERO)
                .beforeCheckpoint(null);
    }

    private ApiRehearsal watchedRehearsal() {
        return new ApiRehearsal(watched(CreateHandler::new), CreateRehearsal::play);
    }

    private Function<Backend, HttpFunction> watched(Function<Backend, HttpFunction> wiring) {
        return backend -> {
            HttpFunction second = wiring.apply(backend);
            return new HttpFunction(backend.metrics(), backend.settings(), "Failures") {
                @Override
                public Reply answer(Request request) {
                    Reply reply = second.answer(request);
                    madeUp.add(request);
                    statuses.add(reply.status());
                    return reply;
                }
            };
        };
    }
}
