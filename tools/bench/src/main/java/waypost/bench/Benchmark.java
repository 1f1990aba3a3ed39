package waypost.bench;

import java.util.List;

/** One scenario. It is listed in {@code Bench}, which runs it by name. */
public interface Benchmark {
    /** What the command line calls it, such as {@code hot-link}. */
    String name();

    /** Measures, and gives its rows of the table. It throws if the system under test gave a wrong answer. */
    List<Result> run(Trial trial) throws Exception;
}
