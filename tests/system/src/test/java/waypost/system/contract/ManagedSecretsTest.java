package waypost.system.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Secrets;
import waypost.kit.ManualClock;
import waypost.rig.emulator.EmulatedStack;
import waypost.rig.emulator.Emulator;

@Tag("emulator")
class ManagedSecretsTest {
    @Test
    void aNewOperatorKeyIsInUseWithinTwentySeconds() {
        EmulatedStack stack = Emulator.shared().deploy();
        ManualClock clock = new ManualClock();
        Secrets secrets = stack.backend(clock).secrets();
        assertThat(secrets.get(Secrets.Name.OPERATOR_KEY)).contains(stack.secret("operator-key"));

        stack.setSecret(Secrets.Name.OPERATOR_KEY, "rotated\n");
        clock.advance(Duration.ofSeconds(20));

        assertThat(secrets.get(Secrets.Name.OPERATOR_KEY)).contains("rotated");
    }
}
