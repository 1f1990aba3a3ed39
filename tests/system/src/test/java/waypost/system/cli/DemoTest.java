package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.embedded.folder.DataFolder;
import waypost.kit.SharedData;
import waypost.local.Credentials;
import waypost.system.support.cli.Bash;
import waypost.system.support.cli.Shell;

class DemoTest {
    @TempDir
    Path folder;

    @Test
    void aFolderThatHoldsNoDemoIsLeftAlone() throws IOException {
        Path real = Files.writeString(folder.resolve("credentials.json"), "real");

        assertThat(Shell.at("", "")
                        .run("demo --fresh --port 0 --data", folder)
                        .expect(2)
                        .err())
                .contains("holds no demo");
        assertThat(real).hasContent("real");
    }

    @Test
    @Tag("heavy")
    void theDemoHasAClosedWeekAndAProvisionalToday() throws IOException {
        Bash bash = new Bash(folder);
        bash.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        bash.environment().put("ROOT", SharedData.projectRoot().toString());
        String demo = "bash -c '. \"$ROOT/scripts/java.sh\" && run_waypost unused demo --port 0'";

        long clicks;
        try (Bash.Server server = bash.serve(demo)) {
            Credentials keys = Credentials.read(new DataFolder(folder.resolve("demo-data")));
            assertThat(server.greeting())
                    .contains("/console/", keys.apiKey())
                    .doesNotContain("ERROR", "WARN", keys.operatorKey());
            Shell brand = Shell.at(server.url(), keys.apiKey());
            Shell operator = Shell.at(server.url(), keys.operatorKey());

            JsonNode week = brand.ok("stats --group-by city --tz UTC --json").json();
            clicks = week.path("clicks").asLong();
            assertThat(week.path("series")
                            .valueStream()
                            .filter(day -> day.path("clicks").asLong() > 100))
                    .hasSizeGreaterThanOrEqualTo(6);
            assertThat(week.path("groups")).hasSizeGreaterThan(10);
            assertThat(week.path("final").asBoolean()).isFalse();
            assertThat(brand.ok("stats --from 5d --to 2d").out()).contains("(final)");
            assertThat(brand.ok("stats tea-week --group-by variant").out()).contains("photo", "video");
            assertThat(brand.ok("campaigns tapped", "First flush", "--out", "-")
                            .out()
                            .lines())
                    .hasSizeGreaterThan(500);
            JsonNode campaign = brand.ok("campaigns stats", "First flush", "--group-by", "segment:Segment", "--json")
                    .json();
            assertThat(campaign.at("/test/winner").asText()).isEqualTo("free-cup");
            assertThat(campaign.at("/sends/1/added").asLong()).isPositive();
            assertThat(campaign.path("groups").findValuesAsText("key")).containsExactly("regular", "new", "lapsed");
            assertThat(operator.ok("admin days list --json")
                            .json()
                            .path("items")
                            .valueStream()
                            .filter(day -> day.hasNonNull("report")))
                    .hasSize(6)
                    .allSatisfy(day ->
                            assertThat(day.at("/report/lostPercent").asDouble()).isZero());
            assertThat(operator.ok("admin reviews list").out()).contains("prize-draw.example");
        }
        try (Bash.Server again = bash.serve(demo)) {
            String key = Credentials.read(new DataFolder(folder.resolve("demo-data")))
                    .apiKey();
            assertThat(again.greeting()).contains("earlier demo");
            assertThat(Shell.at(again.url(), key)
                            .ok("stats --json")
                            .json()
                            .path("clicks")
                            .asLong())
                    .isEqualTo(clicks);
        }
    }
}
