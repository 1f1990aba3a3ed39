package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.kit.SharedData;
import waypost.system.support.Await;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Bash;
import waypost.system.support.standin.Receiver;

/** OpenAPI Generator checks the document and writes clients from it, which the programs in {@code clients/} then use. */
@Tag("heavy")
@Tag("embedded")
class GeneratedClientTest {
    private static final String PRINTED = """
            create: https://example.com/sale Pune
            batch: https://example.com/good
            batch: 422 destination
            edit: Sale sms
            upsert: true https://example.com/moved sms
            job: 2
            report: 1 in Pune
            webhook: link.updated Poster
            """;

    private static final String GENERATE = """
            "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -jar "$SYSTEM/target/tools/openapi-generator-cli.jar" generate \\
              --input-spec openapi.json --global-property apiDocs=false,modelDocs=false,apiTests=false,modelTests=false \\
            """;

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Path folder;
    private final Bash bash;

    GeneratedClientTest(@TempDir Path folder) {
        this.folder = folder;
        this.bash = new Bash(folder);
    }

    @BeforeEach
    void prepare() throws IOException {
        Files.write(
                folder.resolve("openapi.json"),
                waypost.anonymous().get("/v1/openapi.json").expect(200).bytes());
        String tapped = brand.shorten("https://example.com/poster");
        waypost.viewer().in("IN", "Pune").get("/" + tapped).expect(302);
        brand.awaitClicks("/v1/links/" + tapped + "/stats", 1);
        bash.environment()
                .putAll(Map.of(
                        "SYSTEM",
                                SharedData.projectRoot().resolve("tests/system").toString(),
                        "URL", waypost.url().toString(),
                        "KEY", brand.key(),
                        "TAPPED", tapped,
                        "MESSAGE", messageOfAnEdit(tapped)));
    }

    @Test
    void aJavaClientDoesAnIntegratorsWork() throws IOException {
        bash.environment().put("CLASSPATH", folder.resolve("classes") + ":" + System.getProperty("java.class.path"));
        bash.run(GENERATE + """
                  --generator-name java --library native \\
                  --invoker-package shortlinks --api-package shortlinks.api --model-package shortlinks.model \\
                  --additional-properties useJakartaEe=true,openApiNullable=false,useSingleRequestParameter=true,sourceFolder=client
                "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -proc:none -nowarn -d classes \\
                  $(find client -name '*.java') "$SYSTEM/src/test/resources/clients/Program.java"
                """);

        assertThat(bash.run("\"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 Program"))
                .isEqualTo(PRINTED);
    }

    @Test
    void aTypeScriptClientDoesTheSame() throws IOException {
        bash.run(GENERATE + """
                  --generator-name typescript-fetch --output client
                cp "$SYSTEM/src/test/resources/clients/program.ts" .
                npx --yes --prefer-offline --package typescript@7.1.2 \\
                  tsc --strict --module nodenext --target es2022 --outDir built program.ts
                """);

        assertThat(bash.run("node built/program.js")).isEqualTo(PRINTED);
    }

    private String messageOfAnEdit(String code) {
        try (Receiver receiver = new Receiver()) {
            String webhook = brand.post(
                            "/v1/webhooks", Map.of("url", receiver.url(), "events", List.of("link.updated")))
                    .expect(201)
                    .text("id");
            brand.patch("/v1/links/" + code, Map.of("title", "Poster")).expect(200);
            waypost.clock().advance(Duration.ofSeconds(2));
            waypost.run("send-link-events");
            String message = Await.until(receiver::messages, messages -> !messages.isEmpty())
                    .getFirst()
                    .body();
            brand.delete("/v1/webhooks/" + webhook).expect(204);
            return message;
        }
    }
}
