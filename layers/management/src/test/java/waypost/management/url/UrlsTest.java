package waypost.management.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.http.Destination;
import waypost.core.http.Hosts;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.kit.SharedData;

class UrlsTest {
    private static String parse(String text) {
        return Urls.parse("destination", text, List.of("shopapp")).url();
    }

    private static Optional<Destination> tryParse(String text) {
        try {
            return Optional.of(Urls.parse("destination", text, List.of()));
        } catch (Problem refused) {
            return Optional.empty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://example.com/a%20b",
                "https://example.com/?u=%2Fp%3Fa%3D1%26b%3D2",
                "https://example.com/?red+blue",
                "https://example.com/?promo#top",
                "https://example.com/?a=x|y",
                "https://example.com/50%off",
                "https://example.com",
                "https://example.com:443/a/../b//c?",
                "https://my_shop.example.com/{x}",
                "http://[2001:db8::1]:8080/",
                "shopapp://Item?id=7"
            })
    void keepsADestinationByteForByte(String url) {
        assertThat(parse(url)).isEqualTo(url);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://bücher.example/            | https://xn--bcher-kva.example/
            https://faß.example/               | https://xn--fa-hia.example/
            ' HTTPS://Shop.Example/Sale '      | https://shop.example/Sale
            https://example.com/a b?q=साड़ी#é   | https://example.com/a%20b?q=%E0%A4%B8%E0%A4%BE%E0%A4%A1%E0%A4%BC%E0%A5%80#%C3%A9
            https://shop%2Eexample/            | https://shop.example/
            http://0xC0.0.513/                 | http://192.0.2.1/
            http://[2001:DB8:0:0:1:0:0:1]/     | http://[2001:db8::1:0:0:1]/
            """)
    void respellsOnlyWhatABrowserWould(String given, String stored) {
        assertThat(parse(given)).isEqualTo(stored);
        assertThat(parse(stored)).isEqualTo(stored);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            example.com/sale                       | https://
            example.com:8080/sale                  | start it with https://
            javascript:alert(1)                    | 'javascript:'
            data:text/html,hello                   | 'data:'
            otherapp://item                        | registered
            https://shop.example@other.example/    | credentials
            https://other.example\\.shop.example/  | backslash
            https:shop.example                     | two slashes
            https:///shop.example                  | two slashes
            https://shop.example:65536/            | port
            https://shop example/                  | host
            """)
    void namesTheCauseOfARefusal(String url, String cause) {
        assertThatThrownBy(() -> parse(url)).isInstanceOf(Problem.class).hasMessageContaining(cause);
    }

    @Test
    void refusesALineBreak() {
        assertThatThrownBy(() -> parse("https://example.com/\r\nSet-Cookie: a=b"))
                .hasMessageContaining("line break");
    }

    @Test
    void takes8192BytesAndNoMore() {
        String longest = "https://example.com/" + "a".repeat(8192 - 20);

        assertThat(parse(longest)).isEqualTo(longest);
        assertThatThrownBy(() -> parse(longest + "a")).hasMessageContaining("8192");
        assertThatThrownBy(() -> parse(longest.substring(0, 8190) + "é")).hasMessageContaining("8192");
    }

    @Test
    void agreesWithTheWebPlatformTests() throws IOException {
        int accepted = 0;
        List<String> refused = new ArrayList<>();
        for (JsonNode example : examples("urltestdata.json")) {
            String input = example.get("input").asText();
            Optional<Destination> destination = tryParse(input);
            if (example.path("failure").asBoolean()) {
                assertThat(destination).as(input).isEmpty();
            } else if (destination.isPresent()) {
                assertThat(destination.get().host())
                        .as(input)
                        .contains(Hosts.withoutFinalDot(example.get("hostname").asText()));
                accepted++;
            } else if (input.matches("https?://[\\w.-]*\\w[/?#][ -~]*")) {
                refused.add(input);
            }
        }
        System.out.println("Accepted " + accepted + " of the web platform's URLs");
        assertThat(refused).as("ordinary URLs that were refused").isEmpty();
        assertThat(accepted).isGreaterThan(100);
    }

    @Test
    void spellsInternationalHostsAsBrowsersDo() throws IOException {
        int accepted = 0;
        for (JsonNode example : examples("toascii.json")) {
            Optional<String> host = HostNames.parse(example.get("input").asText());
            String expected = example.get("output").textValue();
            assertThat(host)
                    .as(example.toString())
                    .isEqualTo(Optional.ofNullable(expected).filter(name -> name.length() <= 253));
            accepted += host.isPresent() ? 1 : 0;
        }
        assertThat(accepted).isPositive();
    }

    private static List<JsonNode> examples(String file) throws IOException {
        return Json.read(Files.readString(SharedData.file("url-parsing/" + file)), JsonNode.class)
                .valueStream()
                .filter(JsonNode::isObject)
                .toList();
    }
}
