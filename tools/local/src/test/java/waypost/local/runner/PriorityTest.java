package waypost.local.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class PriorityTest {
    @Test
    void onlyBackgroundThreadsGiveWay() throws Exception {
        int usual = niceness();

        assertThat(nicenessAt(Priority.BACKGROUND)).isGreaterThanOrEqualTo(10);
        assertThat(nicenessAt(Priority.FOREGROUND)).isEqualTo(usual);
        assertThat(niceness()).isEqualTo(usual);
    }

    private static int nicenessAt(Priority priority) throws Exception {
        try (Threads threads = new Threads(priority)) {
            return threads.pool("test", 1, 1).submit(PriorityTest::niceness).get();
        }
    }

    private static int niceness() throws IOException {
        String status = Files.readString(Path.of("/proc/thread-self/stat"));
        return Integer.parseInt(status.substring(status.lastIndexOf(')') + 2).split(" ")[16]);
    }
}
