package waypost.housekeeping.close;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.clicks.agent.Bots;

/** The live bot rules that a close applies, which may be newer than those that classed the log. */
public record BotRules(int version, Classifier classifier) {
    public static final BotRules CURRENT = new BotRules(Bots.VERSION, Bots::reason);

    public interface Classifier {
        Optional<String> reason(String method, String agent, @Nullable Long asn);
    }
}
