package waypost.housekeeping.report;

import java.time.Clock;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.clicks.warehouse.AnswerRepository;
import waypost.clicks.warehouse.WarehouseQuestion;
import waypost.core.backend.Metrics;
import waypost.core.storage.Stored;

/** Runs the query behind a report's question, and stores its answer. */
public final class QuestionRunner {
    private static final Logger LOG = LoggerFactory.getLogger(QuestionRunner.class);

    /** @param complete false if it lacks something that the tables showed, and so must not pass for current */
    public record Result(Stored figures, boolean complete) {}

    private final AnswerRepository answers;
    private final Metrics metrics;
    private final Clock clock;

    public QuestionRunner(AnswerRepository answers, Metrics metrics, Clock clock) {
        this.answers = answers;
        this.metrics = metrics;
        this.clock = clock;
    }

    /**
     * A failed query is not tried again, since nobody may be waiting by then. The next request asks anew.
     *
     * @param query gives nothing if the question cannot be answered yet
     */
    public <A> void run(WarehouseQuestion question, Class<A> argumentsType, Function<A, Optional<Result>> query) {
        if (question.isAnsweredBy(answers.find(question.name()).value().answer(), clock.instant())) {
            answers.release(question.name(), false);
            return;
        }
        try {
            query.apply(question.arguments().unpack(argumentsType))
                    .ifPresentOrElse(
                            result -> answers.finish(
                                    result.complete() ? question : question.asIncomplete(), result.figures()),
                            () -> answers.release(question.name(), false));
        } catch (RuntimeException e) {
            LOG.error("The query for the report {} failed", question.name(), e);
            metrics.count("ReportQueriesFailed", 1);
            answers.release(question.name(), true);
        }
    }
}
