package waypost.rig.template;

import java.util.Map;

/**
 * Where a template is deployed.
 *
 * @param layerVersions the version that each layer was published as, by logical id; 1 if not given
 */
public record AccountRegion(String stackName, String region, String account, Map<String, Integer> layerVersions) {
    public static final AccountRegion EXAMPLE = new AccountRegion("waypost", "us-east-1", "123456789012", Map.of());

    public AccountRegion in(String newRegion) {
        return new AccountRegion(stackName, newRegion, account, layerVersions);
    }

    public AccountRegion withLayerVersion(String logicalId, int version) {
        return new AccountRegion(stackName, region, account, Map.of(logicalId, version));
    }

    public String arn(String service, String resource) {
        return String.join(":", "arn:aws", service, region, account, resource);
    }
}
