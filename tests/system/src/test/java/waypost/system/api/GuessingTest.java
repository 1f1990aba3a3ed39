package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.core.storage.Tokens;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** Whoever guesses codes is limited for a while, and nobody else is. */
class GuessingTest {
    private static final Waypost waypost = Waypost.shared();
    private static final BrandClient brand = waypost.newBrand();

    @ParameterizedTest
    @CsvSource({"203.0.113.50, 203.0.113.50", "2001:db8:50:1::a, 2001:db8:50:1::b"})
    void aGuesserIsRefusedEvenValidCodesForAWhile(String address, String laterAddress) {
        String code = brand.shorten("https://example.com/");
        ApiClient guesser = waypost.viewer().from(address);
        IntStream.range(0, 21).forEach(_ -> guesser.get("/" + Tokens.random(7)).expect(404));
        waypost.drain();
        waypost.outlastCaches();

        assertThat(guesser.from(laterAddress).get("/" + code).expect(429).state())
                .isEqualTo("limited");
        guesser.with("user-agent", Waypost.IPHONE).get("/" + code).expect(302);

        waypost.clock().advance(Duration.ofMinutes(5));
        guesser.get("/" + code).expect(302);
    }

    @Test
    @Tag("slow")
    void wrongPasswordsCountWithUnknownCodes() {
        String code = brand.create(Map.of("destination", "https://example.com/", "password", "open sesame"))
                .text("code");
        ApiClient guesser = waypost.viewer();
        IntStream.range(0, 19).forEach(_ -> guesser.get("/" + Tokens.random(7)).expect(404));
        IntStream.range(0, 2)
                .forEach(n -> guesser.submit("/" + code, "password=guess" + n).expect(401));
        waypost.drain();
        waypost.outlastCaches();

        guesser.submit("/" + code, "password=open+sesame").expect(429);
        waypost.viewer().submit("/" + code, "password=open+sesame").expect(303);
    }
}
