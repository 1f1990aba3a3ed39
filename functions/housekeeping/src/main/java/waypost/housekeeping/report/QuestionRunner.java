package waypost.housekeeping.report;

import java.time.Clock;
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

    private final AnswerRepository answers;
    private final Metrics metrics;
    private final Clock clock;

    public QuestionRunner(AnswerRepository answers, Metrics metrics, Clock clock) {
        this.answers = answers;
        this.metrics = metrics;
        this.clock = clock;
    }

    /** A failed query is not tried again, since nobody may be waiting by then. The next request asks anew. */
    public <A> void run(WarehouseQuestion question, Class<A> argumentsType, Function<A, Stored> query) {
        if (question.isAnsweredBy(answers.find(question.name()).value().answer(), clock.instant())) {
            answers.release(question.name(), false);
            return;
        }
        try {
            answers.finish(question, query.apply(question.arguments().unpack(argumentsType)));
        } catch (RuntimeException e) {
            LOG.error("The query for the report {} failed", question.name(), e);
            metrics.count("ReportQueriesFailed", 1);
            answers.release(question.name(), true);
        }
    }
}
