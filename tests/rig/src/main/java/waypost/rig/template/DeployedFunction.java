package waypost.rig.template;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A Lambda function as the template gives it. */
public record DeployedFunction(Deployment deployment, Resource resource) {
    /** Its name after the stack's. */
    public String name() {
        return resource.text("/FunctionName")
                .substring(deployment.target().stackName().length() + 1);
    }

    public String handler() {
        return resource.text("/Handler");
    }

    public int memoryMb() {
        return Integer.parseInt(resource.text("/MemorySize"));
    }

    public Path zip() {
        return resource.file("/CodeUri");
    }

    public List<Path> layerZips() {
        return resource.texts("/Layers").stream()
                .map(arn -> deployment.resource(arn.split(":")[6]).file("/ContentUri"))
                .toList();
    }

    /** References to secrets are left as they are written. */
    public Map<String, String> environment() {
        Map<String, String> variables = new TreeMap<>();
        resource.properties()
                .at("/Environment/Variables")
                .forEachEntry((name, value) -> variables.put(name, value.asText()));
        return variables;
    }

    /** What its role's own and attached policies allow. */
    public Policy policy() {
        JsonNode role = deployment.resource(resource.text("/Role")).properties();
        Stream<JsonNode> attached = role.path("ManagedPolicyArns")
                .valueStream()
                .map(arn -> deployment.resource(arn.asText()).properties());
        return Policy.of(Stream.concat(role.path("Policies").valueStream(), attached)
                .flatMap(policy -> policy.at("/PolicyDocument/Statement").valueStream()));
    }

    @Override
    public String toString() {
        return name();
    }
}
