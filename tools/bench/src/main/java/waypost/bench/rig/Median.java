package waypost.bench.rig;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The middle figure of several rounds, which one slow round does not move. */
public final class Median {
    private Median() {}

    public static <T> double of(List<T> rounds, ToDoubleFunction<T> figure) {
        return rounds.stream().mapToDouble(figure).sorted().toArray()[rounds.size() / 2];
    }
}
