package waypost.local.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.kit.SharedData;

class PlacesTest {
    private static final String PEER = "127.0.0.1";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            203.0.113.9, 192.0.2.1 | 192.0.2.1
            192.0.2.1:4711         | 192.0.2.1
            2001:db8::1            | 2001:db8::1
            [2001:db8::1]:4711     | 2001:db8::1
            192.0.2.1, unknown     | 127.0.0.1
            """)
    void believesOnlyTheProxysOwnEntry(String forwarded, String address) {
        assertThat(new Places(true, null).locate(PEER, new HashMap<>(Map.of("x-forwarded-for", forwarded))))
                .isEqualTo(address);
    }

    @Test
    void believesNoHeaderWithoutATrustedProxy() {
        Map<String, String> headers =
                new HashMap<>(Map.of("x-forwarded-for", "192.0.2.1", Places.COUNTRY, "IN", Places.CITY, "Pune"));

        assertThat(new Places(false, null).locate(PEER, headers)).isEqualTo(PEER);
        assertThat(headers).doesNotContainKeys(Places.COUNTRY, Places.CITY);
    }

    @ParameterizedTest
    @CsvSource({"89.160.20.112, SE, Link%C3%B6ping", "81.2.69.142, GB, London", "192.0.2.1,,"})
    void findsThePlaceInADatabase(String address, String country, String city) {
        Map<String, String> headers = new HashMap<>();
        new Places(false, SharedData.file("geoip/GeoLite2-City-Test.mmdb")).locate(address, headers);

        assertThat(headers.get(Places.COUNTRY)).isEqualTo(country);
        assertThat(headers.get(Places.CITY)).isEqualTo(city);
    }

    @Test
    void namesAFileThatIsNoDatabase(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("cities.csv"), "network,city\n");

        assertThatThrownBy(() -> new Places(false, file)).hasMessageContaining("cities.csv as a MaxMind database");
    }
}
