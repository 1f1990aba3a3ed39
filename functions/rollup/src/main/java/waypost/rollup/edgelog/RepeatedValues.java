package waypost.rollup.edgelog;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The fields whose values recur from line to line of one log. Each value is decoded once, and its lines share the result,
 * so that the later passes over a batch find it in the processor's cache.
 */
final class RepeatedValues {
    /** Viewers choose the values, so their number and length are bounded. */
    static final int MAX_VALUES = 4096;

    private static final int MAX_LENGTH = 1024;

    /** One field's values. */
    static final class Memo<T extends @Nullable Object> {
        private final Map<@Nullable String, T> decoded = new HashMap<>();
        private final Function<@Nullable String, T> decoder;

        private Memo(Function<@Nullable String, T> decoder) {
            this.decoder = decoder;
        }

        T decode(@Nullable String logged) {
            if (logged == null || logged.length() > MAX_LENGTH) {
                return decoder.apply(logged);
            }
            if (decoded.size() == MAX_VALUES) {
                decoded.clear();
            }
            return decoded.computeIfAbsent(logged, decoder);
        }
    }

    final Memo<String> methods = new Memo<>(logged -> logged == null ? "" : logged);
    final Memo<String> agents = new Memo<>(logged -> logged == null ? "" : ViewerText.agent(logged));
    final Memo<@Nullable String> referrers = new Memo<@Nullable String>(ViewerText::referrerHost);
    final Memo<@Nullable String> countries = new Memo<@Nullable String>(ViewerText::country);
    final Memo<RequestNote> requestNotes = new Memo<>(RequestNote::read);
    final Memo<ResponseNote> responseNotes = new Memo<>(ResponseNote::read);
}
