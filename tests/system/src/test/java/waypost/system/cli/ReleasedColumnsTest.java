package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.core.storage.Tokens;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

/** Scripts cut columns out of plain output, so new ones go at the end. */
class ReleasedColumnsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final String host = "x" + Tokens.random(10).toLowerCase(Locale.ROOT) + ".example";
    private static final BrandClient brand = waypost.newBrand();
    private static final String link =
            brand.create(Map.of("destination", "https://" + host + "/")).text("shortUrl");

    @BeforeAll
    static void reportAndBlock() {
        waypost.viewer().post("/v1/reports", Map.of("shortUrl", link)).expect(202);
        waypost.operator()
                .post("/v1/admin/blocks", Map.of("scope", "host", "target", host, "reason", "Spam"))
                .expect(201);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            admin blocks list         | ID,SCOPE,TARGET,REASON,CREATED BY                 | NAME
            admin host HOST           | KIND,ID,BRAND ID,STATE,DESTINATION                | NAME,BRAND NAME
            admin audit               | AT,ACTION,SUBJECT,BRAND ID                        | WHAT,BRAND
            admin audit --brand BRAND | AT,ACTION,SUBJECT,KEY ID                          | WHAT,BY
            admin brands list         | ID,NAME,DESTINATION HOSTS,SUSPENSION              | STATE,BLOCK
            admin reviews list        | ID,REPORT COUNT,STATE,DESTINATION,MESSAGE         | NAME,BRAND NAME
            brand audit               | AT,ACTION,SUBJECT,KEY ID                          | WHAT,BY
            links history LINK        | AT,ACTION,KEY ID,DESTINATION                      | BY
            """)
    void releasedColumnsKeepTheirPlaces(String command, String released, String added) {
        Shell shell = Shell.of(waypost, command.startsWith("admin") ? waypost.operatorKey() : brand.key());

        String out = shell.ok(command.replace("HOST", host)
                        .replace("BRAND", brand.id())
                        .replace("LINK", link))
                .out();

        assertThat(out.replaceAll(" {2,}", ",")).startsWith(released + "," + added);
    }
}
