package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

class PreviewAndAppOptionsTest {
    private static final Waypost waypost = Waypost.shared();

    private final BrandClient brand = waypost.newBrand(Map.of("appSchemes", List.of("shopapp")));
    private final Shell shell = Shell.of(waypost, brand.key());

    @Test
    void anEditSetsAndClearsOnlyThePartsThatItNames() {
        shell.ok("links create https://example.com/ --alias with-all-parts --metadata order.id=7 --metadata shopId=3"
                + " --preview-title Tea --preview-image https://cdn.example/a.png --android-url shopapp://a"
                + " --android-package example.shop --ios-url shopapp://i --ios-store-url https://apps.example/1");
        assertThat(shell.ok("links show with-all-parts").out())
                .contains("order.id=7", "Tea", "package=example.shop", "https://apps.example/1");

        shell.ok("links edit with-all-parts --preview-description Fresh --metadata till=2"
                + " --clear preview-image,android-url,ios-store-url,metadata.order.id");

        Answer link = brand.get("/v1/links/with-all-parts");
        assertThat(link.field("metadata").fieldNames()).toIterable().containsExactlyInAnyOrder("shopId", "till");
        assertThat(link.field("preview").toString()).contains("Tea", "Fresh").doesNotContain("cdn.example");
        assertThat(link.field("app").toString()).contains("shopapp://i").doesNotContain("example");
        assertThat(shell.run("links edit with-all-parts --preview-title A --clear preview-title")
                        .err())
                .contains("both set and cleared");
    }
}
