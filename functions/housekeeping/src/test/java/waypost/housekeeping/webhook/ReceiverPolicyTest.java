package waypost.housekeeping.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.http.Problem;
import waypost.management.webhook.ReceiverPolicy;

/** The guard with a fake resolver. Nothing here can open a socket. */
class ReceiverPolicyTest {
    private static final ReceiverPolicy ON_AWS = new ReceiverPolicy(false);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.0.0.1",
                "100.64.0.1",
                "100.127.255.255",
                "127.0.0.1",
                "127.255.0.1",
                "169.254.0.7",
                "172.16.0.0",
                "172.31.255.255",
                "192.0.0.8",
                "192.168.1.1",
                "198.19.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "::ffff:10.0.0.1",
                "::10.0.0.1",
                "64:ff9b::a00:1",
                "2002:a00:1::",
                "2001::1",
                "fd00::7",
                "fe80::1",
                "fec0::1",
                "ff02::1"
            })
    void refusesANameWithAnyAddressThatIsNotPublic(String address) {
        assertThatThrownBy(() -> resolve(ON_AWS, address)).isInstanceOf(CheckedResolver.Refusal.class);
        assertThatThrownBy(() -> resolve(ON_AWS, "11.0.0.1", address)).isInstanceOf(CheckedResolver.Refusal.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9.255.255.255",
                "100.128.0.0",
                "172.15.255.255",
                "172.32.0.0",
                "223.255.255.255",
                "2600::1",
                "2001:200::1"
            })
    void passesPublicAddressesOn(String address) throws UnknownHostException {
        assertThat(resolve(ON_AWS, address)).containsExactly(InetAddress.ofLiteral(address));
    }

    @Test
    void theLocalProcessMayCallItsOwnNetworkButNothingLinkLocal() throws UnknownHostException {
        assertThat(resolve(new ReceiverPolicy(true), "127.0.0.1", "192.168.1.1"))
                .hasSize(2);
        assertThatThrownBy(() -> resolve(new ReceiverPolicy(true), "169.254.0.7"))
                .isInstanceOf(CheckedResolver.Refusal.class);
    }

    @ParameterizedTest
    @CsvSource({
        "https://127.0.0.1/, private",
        "https://2130706433/, private",
        "https://0x7f.1/, private",
        "https://[::1]/, private",
        "https://[::ffff:a00:1]/, private",
        "https://10.0.0.1./, private",
        "https://LOCALHOST./, private",
        "https://db.internal/, private",
        "https://intranet/, private",
        "http://hooks.example/, https",
        "https://user:secret@hooks.example/, url",
        "https://hooks.example/?a=x|y, percent-encode",
        "hooks.example/in, https"
    })
    void refusesAUrlThatIsWrongOnItsFace(String url, String cause) {
        assertThatThrownBy(() -> ON_AWS.checkUrl("url", url))
                .isInstanceOf(Problem.class)
                .hasMessageContaining(cause);
    }

    @Test
    void keepsAGoodUrl() {
        assertThat(ON_AWS.checkUrl("url", " https://Bücher.example:8443/in?t=a%2Fb "))
                .isEqualTo("https://xn--bcher-kva.example:8443/in?t=a%2Fb");
    }

    private static InetAddress[] resolve(ReceiverPolicy policy, String... answers) throws UnknownHostException {
        return new CheckedResolver(
                        policy,
                        _ -> Arrays.stream(answers).map(InetAddress::ofLiteral).toArray(InetAddress[]::new))
                .resolve("hooks.example");
    }
}
