package waypost.rig.template;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import waypost.core.json.Json;
import waypost.core.storage.Task;
import waypost.kit.SharedData;

/** Everything that deploying a template makes, through all its nested stacks. It needs a packaged build. */
public final class Deployment {
    /** The root of the checkout. */
    public static final Path PROJECT = SharedData.projectRoot();

    private final AccountRegion target;
    private final Stack root;
    private final List<Resource> resources;

    /** @param template relative to the root of the checkout */
    public Deployment(String template, AccountRegion target, Map<String, ?> parameters) {
        this.target = target;
        root = new Stack(PROJECT.resolve(template), "", target, Json.tree(parameters));
        resources = root.resources().toList();
    }

    /** The home region, with no parameter set. */
    public static Deployment byDefault() {
        return with(Map.of());
    }

    public static Deployment with(Map<String, ?> parameters) {
        return new Deployment("template.yaml", AccountRegion.EXAMPLE, parameters);
    }

    public AccountRegion target() {
        return target;
    }

    /** The root template's {@code Parameters} section. */
    public JsonNode parameters() {
        return root.declaredParameters();
    }

    public String output(String name) {
        return root.output(name).asText();
    }

    public List<Resource> resources() {
        return resources;
    }

    public List<Resource> resources(String... types) {
        return resources.stream()
                .filter(resource -> List.of(types).contains(resource.type()))
                .toList();
    }

    public Resource resource(String path) {
        return resources.stream()
                .filter(resource -> resource.path().equals(path))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the deployment has no " + path));
    }

    public List<DeployedFunction> functions() {
        return resources("AWS::Serverless::Function").stream()
                .map(resource -> new DeployedFunction(this, resource))
                .toList();
    }

    /** By its name after the stack's, such as {@code redirect} or {@code log-files}. */
    public DeployedFunction function(String name) {
        return functions().stream()
                .filter(function -> function.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the deployment has no function " + name));
    }

    /** How often each type of task is put on the queue. */
    public Map<String, Duration> schedules() {
        Map<String, Duration> schedules = new TreeMap<>();
        for (Resource rule : resources("AWS::Events::Rule")) {
            for (JsonNode sent : rule.properties().path("Targets")) {
                if (sent.has("Input")) {
                    schedules.put(
                            Json.read(sent.get("Input").asText(), Task.class).type(),
                            period(rule.text("/ScheduleExpression")));
                }
            }
        }
        return schedules;
    }

    private static Duration period(String rate) {
        String[] words = rate.split("[( )]");
        ChronoUnit unit = ChronoUnit.valueOf(words[2].toUpperCase(Locale.ROOT).replaceFirst("S?$", "S"));
        return Duration.of(Long.parseLong(words[1]), unit);
    }
}
