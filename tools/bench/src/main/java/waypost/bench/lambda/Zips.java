package waypost.bench.lambda;

import java.nio.file.Path;
import java.util.List;
import waypost.bench.rig.Programs;

/** Packages functions with their layers, and installs the emulators. */
final class Zips {
    private Zips() {}

    static void build(Path project, String... modules) {
        String script = """
                cd "$0" && . scripts/toolchain.sh && need_maven && modules=$1 && shift && . scripts/test-tools.sh &&
                mvn --batch-mode --quiet -Dmaven.test.skip --projects "$modules" --also-make package""";
        Programs.run(List.of("bash", "-c", script, project.toString(), String.join(",", modules)));
    }
}
