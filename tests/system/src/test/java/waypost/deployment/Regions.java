package waypost.deployment;

import java.util.Map;
import waypost.template.Deployment;
import waypost.template.Target;

/** The stacks of an installation in several regions, set up as {@code docs/deploying.md} says. */
final class Regions {
    static final String HOME = Target.EXAMPLE.region();
    static final String FIRST = "eu-west-1";
    static final String SECOND = "ap-south-1";

    private static final String ORIGIN = "origin.example.com";

    private Regions() {}

    static Deployment home() {
        return Deployment.with(
                Map.of("OriginDomainName", ORIGIN, "OriginZoneId", "Z1", "ReadRegion1", FIRST, "ReadRegion2", SECOND));
    }

    static Deployment read(String region, String secondFor) {
        return new Deployment(
                "infra/read-region.yaml",
                Target.EXAMPLE.in(region),
                Map.of("OriginDomainName", ORIGIN, "OriginZoneId", "Z1", "SecondFor", secondFor));
    }
}
