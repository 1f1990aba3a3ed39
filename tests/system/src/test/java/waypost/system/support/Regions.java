package waypost.system.support;

import java.util.Map;
import waypost.rig.template.AccountRegion;
import waypost.rig.template.Deployment;

/** The stacks of an installation in several regions, set up as {@code docs/deploying.md} says. */
public final class Regions {
    public static final String HOME = AccountRegion.EXAMPLE.region();
    public static final String FIRST = "eu-west-1";
    public static final String SECOND = "ap-south-1";

    private static final String ORIGIN = "origin.example.com";

    private Regions() {}

    public static Deployment home() {
        return Deployment.with(
                Map.of("OriginDomainName", ORIGIN, "OriginZoneId", "Z1", "ReadRegion1", FIRST, "ReadRegion2", SECOND));
    }

    public static Deployment read(String region, String secondFor) {
        return new Deployment(
                "infra/read-region.yaml",
                AccountRegion.EXAMPLE.in(region),
                Map.of("OriginDomainName", ORIGIN, "OriginZoneId", "Z1", "SecondFor", secondFor));
    }
}
