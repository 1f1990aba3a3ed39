package waypost.bench.stress;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Programs;
import waypost.bench.rig.Rig;
import waypost.core.json.Json;

/**
 * The server can write nothing for a while, and then can again. A limit of zero on its file sizes stands in for a full
 * disk, since it needs no privileges and is stricter: it refuses overwrites too.
 */
public final class FullDisk implements Benchmark {
    @Override
    public String name() {
        return "full-disk";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        int calls = Math.max(20, trial.scaled(1_000));
        try (Rig rig = new Rig(trial)) {
            AcknowledgedCalls acknowledged = new AcknowledgedCalls(rig);
            use(acknowledged, calls);
            limitFileSize(rig, "0");
            Set<String> answers = use(acknowledged, calls);
            // Long enough for every cache to run out, so that redirects must read the table.
            Thread.sleep(Duration.ofSeconds(16));
            answers.addAll(use(acknowledged, calls));
            limitFileSize(rig, "unlimited");
            Set<String> afterwards = use(acknowledged, calls);
            long clicks = acknowledged.clicks();
            String logged = rig.server()
                    .output()
                    .lines()
                    .filter(line -> line.contains("cannot write"))
                    .findFirst()
                    .orElse("");
            return List.of(
                    Result.of("Answers while nothing can be written", String.join("; ", answers))
                            .against(
                                    "creates refused, taps served",
                                    answers.equals(Set.of("create 503 unavailable", "tap 302"))),
                    Result.of("The log names the file and the cause", logged.isEmpty() ? "no" : "yes")
                            .against("yes", !logged.isEmpty()),
                    Result.of("Answers afterwards, with no restart", String.join("; ", afterwards))
                            .against("all served", afterwards.equals(Set.of("create 201", "tap 302"))),
                    acknowledged.links(),
                    Result.of("Clicks counted", Result.format("%,d", clicks))
                            .beside(Result.format("%,d redirects", acknowledged.tapsAnswered()))
                            .against("equal", clicks == acknowledged.tapsAnswered()));
        }
    }

    /** Gives each kind of answer that it got. */
    private static Set<String> use(AcknowledgedCalls acknowledged, int calls) {
        Set<String> answers = new TreeSet<>();
        for (int i = 0; i < calls; i++) {
            HttpResponse<String> created = acknowledged.create();
            String code = created.statusCode() == 201
                    ? ""
                    : " "
                            + Json.read(created.body(), JsonNode.class)
                                    .path("code")
                                    .asText();
            answers.add("create " + created.statusCode() + code);
            answers.add("tap " + acknowledged.tap());
        }
        return answers;
    }

    private static void limitFileSize(Rig rig, String bytes) {
        Programs.run(List.of(
                Programs.find("prlimit", "util-linux"),
                "--pid",
                Long.toString(rig.server().pid()),
                "--fsize=" + bytes + ":"));
    }
}
