package waypost.bulk.recipient;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.bulk.Shop;
import waypost.management.job.JobSpec;
import waypost.management.job.SmsEstimate;

class SmsTest {
    @ParameterizedTest
    @CsvSource({
        "a, 160, true, 1",
        "a, 161, true, 2",
        "a, 306, true, 2",
        "a, 307, true, 3",
        "é, 160, true, 1",
        "€, 80, true, 1",
        "€, 81, true, 2",
        "€, 153, true, 3",
        "श, 70, false, 1",
        "श, 71, false, 2",
        "श, 134, false, 2",
        "श, 135, false, 3",
        "ç, 71, false, 2",
        "`, 1, false, 1",
        "😀, 35, false, 1",
        "😀, 67, false, 3"
    })
    void countsSegments(String character, int times, boolean gsm, int segments) {
        SmsSize size = SmsSize.of(character.repeat(times));

        assertThat(size.gsm()).isEqualTo(gsm);
        assertThat(size.segments()).isEqualTo(segments);
    }

    @Test
    void oneNameCanChangeTheEncodingAndTheCost() {
        String message = "Hi {First name}, " + "x".repeat(50) + " {link}";

        assertThat(estimate(message, "C1,Al\nC2,Zoë\n,Bad row ł\n"))
                .isEqualTo(new SmsEstimate("UCS-2", 8 + 50 + 1 + 26, 2, 3, "ë"));
    }

    @Test
    void theLinkFollowsAMessageThatHasNoPlaceForIt() {
        assertThat(estimate("Sale", "C1,Al\nC2,Zoë\n")).isEqualTo(new SmsEstimate("GSM-7", 4 + 1 + 26, 1, 2, ""));
    }

    private static SmsEstimate estimate(String message, String rows) {
        Shop shop = new Shop();
        return shop.run(
                        new JobSpec.Recipients(shop.campaign(Shop.TEMPLATE).id(), true, message, null, null),
                        "customer_id,first_name\n" + rows)
                .sms();
    }
}
