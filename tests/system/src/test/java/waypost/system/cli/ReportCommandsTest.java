package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

/** Filters, breakdowns, comparisons and shares on the command line. */
@Tag("slow")
class ReportCommandsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final BrandClient brand = waypost.newBrand();
    private static final Shell shell = Shell.of(waypost, brand.key());

    private static String tagged;
    private static String ofCampaign;

    @BeforeAll
    static void tapFromThreeCities() {
        tagged = brand.create(Map.of("destination", "https://example.com/", "tags", List.of("tea, hot & sweet")))
                .text("code");
        Uploads uploads = new Uploads(brand, waypost.anonymous());
        ofCampaign = brand.create(
                        Map.of("destination", "https://example.com/", "campaignId", uploads.campaignWith(Map.of())))
                .text("code");
        uploads.campaignWith(Map.of("name", "Holi"));
        waypost.viewer().in("IN", "Pune").get("/" + tagged + "?_qr").expect(302);
        waypost.viewer().in("IN", "Pune").get("/" + tagged).expect(302);
        waypost.viewer().in("IN", "New Delhi").get("/" + tagged).expect(302);
        waypost.viewer().in("NP", "Pokhara").get("/" + ofCampaign).expect(302);
        waypost.drain();
    }

    @Test
    void aRepeatedFilterMeansAnyAndDifferentOnesAll() {
        assertThat(shell.ok("stats --city Pokhara --city", "New Delhi").out())
                .startsWith("2 clicks")
                .containsPattern("As of \\d{4}-");
        assertThat(shell.ok("stats --json --city Pokhara --city Pune --tag", "tea, hot & sweet")
                        .text("clicks"))
                .isEqualTo("2");
        assertThat(shell.ok("links stats --channel qr", tagged).out()).startsWith("1 click,");
        assertThat(shell.ok("campaigns stats Sale --country IN").out()).startsWith("0 clicks");
        assertThat(shell.ok("stats --campaign Sale --campaign Holi").out()).startsWith("1 click,");
    }

    @Test
    void everyFilterIsOneThatTheApiTakes() {
        String filters =
                "--country IN --city Pune --device mobile --os android --browser chrome --referrer direct --variant none"
                        + " --channel link --rule none --folder none --utm-source none --utm-medium none --utm-campaign none --domain 127.0.0.1";

        assertThat(shell.ok("stats " + filters).out()).startsWith("1 click,");
        assertThat(shell.ok("stats --segment tier:gold").out()).startsWith("0 clicks");
    }

    @Test
    void topLinksAreFilteredToo() {
        assertThat(shell.ok("stats --top --country NP").out())
                .contains(ofCampaign)
                .doesNotContain(tagged);
        assertThat(shell.ok("stats --top --csv --city Pune").out())
                .contains(tagged + ",,2")
                .doesNotContain(ofCampaign);
    }

    @Test
    void groupingsBreakdownsAndComparisonsAreDrawnOrGivenAsData() {
        assertThat(shell.ok("stats --by campaign").out()).containsPattern("Sale +1 ");
        assertThat(shell.ok("stats --by channel --csv").out()).contains("link,3", "qr,1");
        assertThat(shell.ok("stats --breakdowns city,country").out())
                .containsSubsequence("By city", "Pune", "By country", "NP");
        assertThat(shell.ok("stats --breakdowns city --breakdowns country --csv")
                        .out())
                .contains("city,Pune,2", "country,NP,1");
        assertThat(shell.ok("stats --from 2h --compare").out()).containsPattern("The period before, from .*: 0 clicks");
        assertThat(shell.ok("stats --from 2h --compare --json")
                        .json()
                        .at("/previous/clicks")
                        .asText())
                .isEqualTo("0");
    }

    @Test
    void aReleasedCommandPrintsNothingNew() {
        Shell.Run run = shell.ok("stats --group-by city");

        assertThat(run.out()).contains("By city").doesNotContain("As of");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void anEmptyFilterIsRefusedRatherThanDropped() {
        assertThat(shell.run("stats --tag", "").expect(2).err()).contains("empty");
    }

    @Test
    void aShareIsMadeListedShownAndEnded() {
        Shell.Run made = shell.ok("shares create --campaign Sale --expires-at 7d");
        String url = made.out().strip();
        String id = shell.ok("shares list --json").json().at("/items/0/id").asText();

        assertThat(waypost.viewer().get(url).expect(200).body()).contains("<h1>Sale</h1>");
        assertThat(made.err()).contains("shares end " + id);
        assertThat(shell.ok("shares show", id).out()).contains(url);
        assertThat(shell.ok("shares end", id).out()).contains("Ended the share of 'Sale'");
        assertThat(shell.ok("shares list").out()).containsPattern(id + " +campaign +Sale +ended");
        waypost.viewer().get(url).expect(410);
        assertThat(shell.ok("shares create", ofCampaign).err()).contains("Warning: A campaign's link");
    }
}
