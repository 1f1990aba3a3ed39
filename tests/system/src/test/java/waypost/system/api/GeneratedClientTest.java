package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.kit.SharedData;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Bash;

/** OpenAPI Generator checks the document and writes a Java client from it, which a small program then uses. */
@Tag("heavy")
@Tag("embedded")
class GeneratedClientTest {
    private static final String PROGRAM = """
            import java.time.OffsetDateTime;
            import java.util.List;
            import shortlinks.ApiClient;
            import shortlinks.api.*;
            import shortlinks.model.*;

            public class Program {
                public static void main(String[] arguments) throws Exception {
                    ApiClient client = new ApiClient();
                    client.updateBaseUri(System.getenv("URL"));
                    client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + System.getenv("KEY")));
                    LinksApi links = new LinksApi(client);
                    if (arguments.length == 0) {
                        LinkRequest request = new LinkRequest()
                                .destination("https://example.com/sale")
                                .tags(List.of("sms"))
                                .expiresAt(OffsetDateTime.now().plusDays(30));
                        System.out.println(links.createLink(LinksApi.APICreateLinkRequest.newBuilder().linkRequest(request).build()).getCode());
                    } else {
                        // A campaign's groupBy takes segments too, and must stay plain text.
                        CampaignsApi.APIGetCampaignStatsRequest.newBuilder().groupBy("segment:city");
                        Report report = links.getLinkStats(LinksApi.APIGetLinkStatsRequest.newBuilder().code(arguments[0]).groupBy("city").build());
                        System.out.println(report.getClicks() + " in " + report.getGroups().getFirst().getKey());
                    }
                }
            }
            """;

    @Test
    void aGeneratedClientCreatesALinkAndReadsItsStatistics(@TempDir Path folder) throws IOException {
        Waypost waypost = Waypost.shared();
        BrandClient brand = waypost.newBrand();
        Files.write(
                folder.resolve("openapi.json"),
                waypost.anonymous().get("/v1/openapi.json").expect(200).bytes());
        Bash bash = new Bash(folder);
        bash.environment()
                .putAll(Map.of(
                        "GENERATOR",
                                SharedData.projectRoot()
                                        .resolve("tests/system/target/tools/openapi-generator-cli.jar")
                                        .toString(),
                        "CLASSPATH", folder.resolve("classes") + ":" + System.getProperty("java.class.path"),
                        "URL", waypost.url().toString(),
                        "KEY", brand.key()));

        bash.run("""
                "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -jar "$GENERATOR" generate --input-spec openapi.json --generator-name java --library native \\
                  --global-property apis,models,supportingFiles,apiDocs=false,modelDocs=false,apiTests=false,modelTests=false \\
                  --invoker-package shortlinks --api-package shortlinks.api --model-package shortlinks.model \\
                  --additional-properties useJakartaEe=true,openApiNullable=false,useSingleRequestParameter=true,sourceFolder=client
                """);
        Files.writeString(folder.resolve("client/Program.java"), PROGRAM);
        bash.run(
                "\"$JAVA_HOME/bin/javac\" -J-XX:TieredStopAtLevel=1 -proc:none -nowarn -d classes $(find client -name '*.java')");

        String code = bash.run("\"$JAVA_HOME/bin/java\" Program").strip();
        assertThat(waypost.viewer().in("IN", "Pune").get("/" + code).location()).isEqualTo("https://example.com/sale");
        brand.awaitClicks("/v1/links/" + code + "/stats", 1);
        assertThat(bash.run("\"$JAVA_HOME/bin/java\" Program " + code)).isEqualTo("1 in Pune\n");
    }
}
