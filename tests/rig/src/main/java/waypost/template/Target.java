package waypost.template;

import java.util.Map;

/**
 * Where a template is deployed.
 *
 * @param layerVersions the version that each layer was published as, by logical id; 1 if not given
 */
public record Target(String stackName, String region, String account, Map<String, Integer> layerVersions) {
    public static final Target EXAMPLE = new Target("waypost", "us-east-1", "123456789012", Map.of());

    public Target in(String newRegion) {
        return new Target(stackName, newRegion, account, layerVersions);
    }

    public Target withLayerVersion(String logicalId, int version) {
        return new Target(stackName, region, account, Map.of(logicalId, version));
    }

    public String arn(String service, String resource) {
        return String.join(":", "arn:aws", service, region, account, resource);
    }
}
