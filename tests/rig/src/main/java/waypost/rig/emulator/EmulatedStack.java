package waypost.rig.emulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import waypost.aws.AwsBackend;
import waypost.core.backend.Settings;
import waypost.core.storage.ClickStream;
import waypost.core.storage.Secrets;
import waypost.lambda.Connector;
import waypost.rig.template.Deployment;

/** The template's stores on an emulator, and the settings that lead each function to them. */
public record EmulatedStack(URI endpoint, Deployment deployment) {
    private static final Pattern SECRET_REFERENCE = Pattern.compile("\\{\\{resolve:secretsmanager:([^}]+)}}");

    /**
     * Settings that are left out, since they would lead to the machine's DNS resolver, to CloudFront, or to resharding
     * in the middle of a test.
     */
    private static final Set<String> BEYOND_THE_EMULATOR =
            Set.of("DNS_RESOLVER", "DOMAINS_ROUTING_ENDPOINT", "DOMAINS_DISTRIBUTION_ID", "MAX_CLICK_STREAM_SHARDS");

    /** What a generated secret holds here, such as {@code operator-key} or {@code origin-a}. */
    public String secret(String name) {
        return generated(deployment.target().stackName() + "/" + name);
    }

    public void setSecret(Secrets.Name name, String value) {
        try (SecretsManagerClient client = connector().connect(SecretsManagerClient.builder())) {
            client.putSecretValue(request ->
                    request.secretId(variables().get(name + "_SECRET")).secretString(value));
        }
    }

    /** A function's variables from the template, and those that Lambda adds. */
    public Map<String, String> environment(String function) {
        Map<String, String> variables =
                new HashMap<>(deployment.function(function).environment());
        variables.replaceAll((_, value) -> SECRET_REFERENCE.matcher(value).replaceAll(id -> generated(id.group(1))));
        variables.keySet().removeAll(BEYOND_THE_EMULATOR);
        variables.putAll(access());
        variables.put("AWS_LAMBDA_FUNCTION_NAME", deployment.target().stackName() + "-" + function);
        return variables;
    }

    /** Names every store, for whatever stands in for CloudFront and the event source mappings. */
    public Map<String, String> variables() {
        Map<String, String> variables = environment("housekeeping");
        variables.putAll(environment("manage"));
        variables.put(
                "LOG_FILES_QUEUE_URL",
                deployment.resource("Stores/LogFilesPolicy").text("/Queues/0"));
        return variables;
    }

    public AwsBackend backend(Clock clock) {
        return new AwsBackend(new Settings(variables()), clock);
    }

    public ClickStream clicks() {
        return new KinesisClicks(connector(), new Settings(variables()));
    }

    public Connector connector() {
        return new Connector(new Settings(access()));
    }

    static String generated(String secretId) {
        return "generated"
                + UUID.nameUUIDFromBytes(secretId.getBytes(UTF_8)).toString().replace("-", "");
    }

    private Map<String, String> access() {
        return Map.of(
                "AWS_ENDPOINT_URL",
                endpoint.toString(),
                "AWS_REGION",
                deployment.target().region(),
                "AWS_ACCESS_KEY_ID",
                "test",
                "AWS_SECRET_ACCESS_KEY",
                "test");
    }
}
