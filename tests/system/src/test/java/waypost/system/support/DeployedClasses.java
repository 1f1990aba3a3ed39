package waypost.system.support;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;

/** The classes of the layers and the functions. */
public final class DeployedClasses {
    public static final List<String> LAYERS = List.of("core", "lambda", "management", "clicks", "aws");
    public static final List<String> FUNCTIONS =
            List.of("redirect", "create", "manage", "bulk", "rollup", "housekeeping");

    public static final JavaClasses ALL = new ClassFileImporter()
            .importPackages(Stream.concat(LAYERS.stream(), FUNCTIONS.stream())
                    .map(module -> "waypost." + module)
                    .toList());

    private DeployedClasses() {}
}
