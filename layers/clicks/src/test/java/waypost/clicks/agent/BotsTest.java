package waypost.clicks.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.kit.SharedData;
import waypost.kit.traffic.Client;

class BotsTest {
    private static final String WEBKIT = " AppleWebKit/537.36 (KHTML, like Gecko) ";
    private static final String WINDOWS =
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64)" + WEBKIT + "Chrome/131.0.0.0 Safari/537.36";
    private static final String IOS = " like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) ";

    /** Rows that the public data labels human although they name a crawler, a scanner or a library; model-labelled. */
    private static final List<String> PROGRAMS_LABELLED_HUMAN = List.of(
            "Yahoo! Slurp",
            "Amzn-User",
            "amazon-kendra",
            "Lucidworks-Anda",
            "Laravel Reaver",
            "Assetnote",
            "GTmetrix",
            "Miniature.io",
            " YLT ",
            "TSM-turingos",
            " HLB/",
            "MyLib/",
            "Gecko/geckotrail");

    /** Apps and a phone that people use, which the public data labels bots; model-labelled. */
    private static final List<String> PEOPLE_LABELLED_BOT = List.of(
            "DuckDuckGo/",
            "DDG-Android",
            "ddg_android/",
            " Instagram ",
            "MetaIAB",
            "SogouMobileBrowser/",
            " Electron/",
            " Fluid/",
            "SAMSUNG-S8000/");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                Client.ANDROID_CHROME + "|mobile|android|chrome",
                "Mozilla/5.0 (Linux; Android 14; SM-X210)" + WEBKIT
                        + "SamsungBrowser/27.0 Chrome/125.0.0.0 Safari/537.36|tablet|android|samsung",
                "Mozilla/5.0 (Linux; Android 11; Power Bot 2; wv)" + WEBKIT
                        + "Version/4.0 Chrome/131.0.0.0 Mobile Safari/537.36 NewShop/1.0|mobile|android|webview",
                "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1" + IOS
                        + "Version/18.1 Mobile/15E148 Safari/604.1|mobile|ios|safari",
                "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1" + IOS
                        + "Mobile/22B83 Instagram 359.0.0.28.85|mobile|ios|instagram",
                "Mozilla/5.0 (iPad; CPU OS 17_7" + IOS
                        + "CriOS/131.0.6778.73 Mobile/15E148 Safari/604.1|tablet|ios|chrome",
                "Mozilla/5.0 (Mobile; LYF/F90M/LYF-F90M-000-02-28-130318; Android; rv:48.0) Gecko/48.0 Firefox/48.0 KAIOS/2.0|mobile|other|firefox",
                WINDOWS + " Edg/131.0.0.0|desktop|windows|edge",
                "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Safari/605.1.15|desktop|macos|safari",
                "Mozilla/5.0 (X11; CrOS x86_64 14541.0.0)" + WEBKIT
                        + "Chrome/131.0.0.0 Safari/537.36|desktop|linux|chrome",
                "Mozilla/5.0 (X11; Ubuntu; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0|desktop|linux|firefox"
            })
    void peoplesBrowsersAreClassedAndHuman(String agent, String device, String os, String browser) {
        assertThat(Agent.of(agent)).isEqualTo(new Agent(device, os, browser, null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Mozilla/5.0 (X11; U; Linux i686; en-GB; rv:1.9.2.24) Gecko/20111107 Ubuntu/10.04 (lucid) Firefox/3.6.24",
                "Mozilla/5.0 (X11; U; Linux x86_64; rv:1.9.2.13) Gecko/20101206 Linux Mint/10 (Julia) Firefox/3.6.13",
                "Mozilla/5.0 (X11; Linux Mint; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0",
                "Mozilla/5.0 (X11; Linux x86_64)" + WEBKIT + "Safari/537.36 debian/unstable (3.8.2-5) Epiphany/3.8.2",
                "Mozilla/5.0 (Quillix; X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0",
                "Mozilla/5.0 (Fedora; Linux x86_64)" + WEBKIT + "Version/8.0 Safari/537.36 Epiphany/3.18.5",
                "Mozilla/4.7 [en] (X11; U; SunOS 5.8 sun4u)",
                WINDOWS + " Vivaldi/7.0.3495.27",
                WINDOWS + " Viv/2.8.1664.40",
                WINDOWS + " Quillfeather/2.1",
                WINDOWS + " Quillfeather Browser",
                WINDOWS + " Contest/2.1",
                Client.ANDROID_CHROME + " QuillScan/2.1",
                Client.ANDROID_CHROME + " DuckDuckGo/5",
                WINDOWS + " Quillfeather/20250101",
                "Mozilla/5.0 (Linux; Android 13; reeder S19)" + WEBKIT + "Chrome/131.0.0.0 Mobile Safari/537.36"
            })
    void aBrowserNeedsNoPlaceOnAList(String agent) {
        assertThat(Bots.reason("GET", agent, null)).isEmpty();
    }

    @Test
    void aVeryLongAgentIsClassedLikeAShortOne() {
        assertThat(Bots.reason("GET", WINDOWS + " " + "Q".repeat(8000) + "/1", null))
                .isEmpty();
        assertThat(Bots.reason("GET", WINDOWS + " Safari/1".repeat(1000) + " Quillfeather", null))
                .contains("agent-shape");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Quillfeather/2.1",
                "Mozilla/5.0",
                "Mozilla/5.0 (compatible; Quillfeather/2.1)",
                WINDOWS + " Quillfeather",
                WINDOWS + "; Quillfeather/2.1",
                WINDOWS + " Quillfeather/1735689600000",
                WINDOWS + " Quillfeather/2.1 (contact the lab)",
                Client.ANDROID_CHROME + " (ops at quillfeather dot com)",
                "phone|" + Client.ANDROID_CHROME,
                "Mozilla%2F5.0%20%28Linux%3B%20Android%2014%29%20AppleWebKit%2F537.36",
                "Quillfeather/2.1 " + WINDOWS,
                "Mozilla/5.0 (Quillfeather; Windows NT 10.0; rv:133.0) Gecko/20100101 Firefox/133.0",
                Client.ANDROID_CHROME + " (+https://quillfeather.example/about)",
                Client.ANDROID_CHROME + " ops@quillfeather.example",
                "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko; Quillfeather) Chrome/131.0.0.0 Mobile Safari/537.36"
            })
    void aProgramThatNoListKnowsIsCaughtByItsShape(String agent) {
        assertThat(Bots.reason("GET", agent, null)).contains("agent-shape");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                Client.LINK_PREVIEW,
                "facebookexternalhit/1.1",
                "TelegramBot (like TwitterBot)",
                "curl/8.5.0",
                WINDOWS + " QuillAudit/2.1",
                WINDOWS + " QuillSEOTool/2.1",
                WINDOWS + " quillchecker/2.1",
                WINDOWS + " QuillMeasurement/2.1",
                "Mozilla/5.0 (Linux; Android 14; Catchpoint)" + WEBKIT + "Chrome/131.0.0.0 Mobile Safari/537.36",
                WINDOWS + " GoogleMessages/15.1"
            })
    void previewsAndToolsAreCaughtByName(String agent) {
        assertThat(Bots.reason("GET", agent, null)).contains("agent-name");
    }

    @Test
    void aBrowserIsABotByItsMethodOrItsNetwork() {
        long amazon = 16_509;
        long cloudflare = 13_335;

        assertThat(Bots.reason("HEAD", WINDOWS, null)).contains("method");
        assertThat(Bots.reason("GET", WINDOWS, amazon)).contains("hosting");
        assertThat(Bots.reason("GET", WINDOWS, cloudflare)).isEmpty();
        assertThat(Bots.reason("POST", WINDOWS, null)).isEmpty();
    }

    @Test
    void catchesEveryPublishedBotThatIsNotAPersonsAppOrPhone() throws IOException {
        Set<String> bots = labelled("bot");

        assertThat(bots).hasSizeGreaterThan(2500);
        flagged(bots).forEach(bots::remove);
        assertThat(bots)
                .hasSize(14)
                .allMatch(agent -> PEOPLE_LABELLED_BOT.stream().anyMatch(agent::contains));
    }

    @Test
    void flagsAtMostHalfAPercentOfPublishedAgentsThatArePeoples() throws IOException {
        Set<String> people = labelled("human");
        int asLabelled = people.size();
        people.removeIf(agent -> PROGRAMS_LABELLED_HUMAN.stream().anyMatch(agent::contains));

        assertThat(people).hasSize(asLabelled - PROGRAMS_LABELLED_HUMAN.size());
        assertThat(flagged(people)).hasSizeLessThanOrEqualTo((int) (people.size() * 0.005));
    }

    private static List<String> flagged(Set<String> agents) {
        return agents.stream()
                .filter(agent -> Bots.reason("GET", agent, null).isPresent())
                .toList();
    }

    private static Set<String> labelled(String label) throws IOException {
        Set<String> agents = new HashSet<>();
        for (String file : List.of("crawler-user-agents.tsv", "isbot.tsv", "uap-core.tsv")) {
            Files.readAllLines(SharedData.file("user-agents/" + file)).stream()
                    .map(row -> row.split("\t", 4))
                    .filter(cells -> cells[0].equals(label))
                    .forEach(cells -> agents.add(cells[3]));
        }
        return agents;
    }
}
