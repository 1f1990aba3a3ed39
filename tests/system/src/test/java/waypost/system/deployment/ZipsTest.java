package waypost.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import waypost.rig.template.DeployedFunction;
import waypost.rig.template.Deployment;

@Tag("packaged")
class ZipsTest {
    private static final Deployment DEPLOYMENT = Deployment.byDefault();

    static List<DeployedFunction> functions() {
        return DEPLOYMENT.functions();
    }

    @Test
    void redirectAndItsLayerFitTwentyMegabytes() {
        assertThat(zips(DEPLOYMENT.function("redirect"))
                        .mapToLong(zip -> zip.toFile().length())
                        .sum())
                .isLessThanOrEqualTo(20_000_000);
    }

    /** Two versions of a library count as the same one. */
    @ParameterizedTest
    @MethodSource("functions")
    void noLibraryIsThereTwiceAndAllOfThemFitLambda(DeployedFunction function) {
        List<ZipEntry> jars = zips(function).flatMap(zip -> jars(zip).stream()).toList();

        assertThat(jars)
                .extracting(jar -> jar.getName().replaceAll(".*/|-\\d[^-]*\\.jar$", ""))
                .doesNotHaveDuplicates();
        assertThat(jars.stream().mapToLong(ZipEntry::getSize).sum()).isLessThan(250_000_000);
        assertThat(jars).noneMatch(jar -> jar.getName().matches(".*(netty|apache-client|waypost-kit).*"));
    }

    @Test
    void onlyRedirectHasTheSdksApacheClient() {
        assertThat(functions())
                .filteredOn(function -> zips(function)
                        .flatMap(zip -> jars(zip).stream())
                        .anyMatch(jar -> jar.getName().contains("apache5-client")))
                .extracting(DeployedFunction::zip)
                .containsExactly(DEPLOYMENT.function("redirect").zip());
    }

    private static Stream<Path> zips(DeployedFunction function) {
        return Stream.concat(Stream.of(function.zip()), function.layerZips().stream());
    }

    private static List<ZipEntry> jars(Path zip) {
        try (ZipFile file = new ZipFile(zip.toFile())) {
            return file.stream()
                    .filter(entry -> !entry.isDirectory())
                    .<ZipEntry>map(entry -> entry)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
