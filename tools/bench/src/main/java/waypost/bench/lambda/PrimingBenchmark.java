package waypost.bench.lambda;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Median;
import waypost.core.json.Json;
import waypost.rig.emulator.Daemon;
import waypost.rig.emulator.EmulatedStack;
import waypost.rig.emulator.Emulator;
import waypost.rig.runtime.Image;
import waypost.rig.runtime.Sandbox;

/**
 * The first call of create and of manage, primed and not. A new brand makes a link and then edits it. The stores are on
 * moto, since these calls need secrets and transactions, and its time is part of both figures.
 */
public final class PrimingBenchmark implements Benchmark {
    private static final double TARGET = 0.15;

    private record FirstCall(double startMillis, double callMillis) {}

    private record Round(FirstCall create, FirstCall edit) {}

    private record Packaged(Image image, Map<String, String> environment, String event) {
        static Packaged of(String name, EmulatedStack stack, Trial trial) throws IOException {
            return new Packaged(
                    Image.of(stack.deployment().function(name), trial.folder().resolve(name)),
                    stack.environment(name),
                    Files.readString(trial.project().resolve("events/" + name + ".json")));
        }

        FirstCall time(Sandbox.Start start, String call, int status) throws IOException {
            long started = System.nanoTime();
            try (Sandbox sandbox = new Sandbox(image, environment, start)) {
                sandbox.restore();
                sandbox.awaitReady();
                long ready = System.nanoTime();
                String response = sandbox.invoke(call);
                long answered = System.nanoTime();
                bodyOf(response, status);
                return new FirstCall((ready - started) / 1e6, (answered - ready) / 1e6);
            }
        }
    }

    @Override
    public String name() {
        return "priming";
    }

    @Override
    public List<Result> run(Trial trial) throws IOException {
        Zips.build(trial.project(), "functions/create", "functions/manage");
        try (Daemon moto = Daemon.moto()) {
            EmulatedStack stack = Emulator.of(moto).deploy();
            Packaged create = Packaged.of("create", stack, trial);
            Packaged manage = Packaged.of("manage", stack, trial);
            List<String> keys = keysOfNewBrands(2 * trial.scaled(3), manage, stack.secret("operator-key"));

            List<Round> primed = new ArrayList<>();
            List<Round> unprimed = new ArrayList<>();
            for (int brand = 0; brand < keys.size(); brand += 2) {
                unprimed.add(round(Sandbox.Start.ON_DEMAND, create, manage, keys.get(brand), "unprimed-" + brand));
                primed.add(round(Sandbox.Start.SNAP_START, create, manage, keys.get(brand + 1), "primed-" + brand));
            }
            double longestStart = primed.stream()
                    .mapToDouble(round ->
                            Math.max(round.create().startMillis(), round.edit().startMillis()))
                    .max()
                    .orElseThrow();
            return List.of(
                    compare(
                            "Create's first call after priming: a new link",
                            primed,
                            unprimed,
                            round -> round.create().callMillis()),
                    compare(
                            "Manage's first call after priming: an edit",
                            primed,
                            unprimed,
                            round -> round.edit().callMillis()),
                    Result.of("Longest start with priming", Result.format("%.1f s", longestStart / 1000))
                            .against("≤ 130 s", longestStart <= 130_000));
        }
    }

    private static List<String> keysOfNewBrands(int count, Packaged manage, String operatorKey) throws IOException {
        List<String> keys = new ArrayList<>();
        try (Sandbox sandbox = new Sandbox(manage.image(), manage.environment(), Sandbox.Start.ON_DEMAND)) {
            while (keys.size() < count) {
                String event = manage.event()
                        .replace("OPERATOR_KEY", operatorKey)
                        .replace("Example Shop", "Shop " + keys.size());
                keys.add(bodyOf(sandbox.invoke(event), 201).path("apiKey").asText());
            }
        }
        return keys;
    }

    private static Round round(Sandbox.Start start, Packaged create, Packaged manage, String key, String alias)
            throws IOException {
        ObjectNode edit = Json.read(manage.event().replace("OPERATOR_KEY", key), ObjectNode.class);
        edit.put("rawPath", "/v1/links/" + alias)
                .put("body", "{\"destination\": \"https://shop.example/summer\"}")
                .withObject("/requestContext/http")
                .put("method", "PATCH");
        return new Round(
                create.time(start, create.event().replace("API_KEY", key).replace("spring-sale", alias), 201),
                manage.time(start, edit.toString(), 200));
    }

    private static JsonNode bodyOf(String response, int status) {
        JsonNode reply = Json.read(response, JsonNode.class);
        if (reply.path("statusCode").asInt() != status) {
            throw new IllegalStateException("expected " + status + ", but the function answered " + response);
        }
        return Json.read(reply.path("body").asText(), JsonNode.class);
    }

    private static Result compare(
            String what, List<Round> primed, List<Round> unprimed, ToDoubleFunction<Round> millis) {
        double ratio = Median.of(primed, millis) / Median.of(unprimed, millis);
        return Result.of(what, Result.format("%,.0f ms, %.2f×", Median.of(primed, millis), ratio))
                .beside(Result.format("unprimed: %,.0f ms", Median.of(unprimed, millis)))
                .against("≤ " + TARGET + "×", ratio <= TARGET);
    }
}
