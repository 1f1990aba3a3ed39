package waypost.housekeeping;

import java.util.Optional;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.SealedDays;
import waypost.clicks.warehouse.AnswerRepository;
import waypost.clicks.warehouse.ClickQuestion;
import waypost.clicks.warehouse.RateCounts;
import waypost.clicks.warehouse.WarehouseQuestion;
import waypost.core.backend.LinksBudget;
import waypost.housekeeping.report.ClickQuery;
import waypost.housekeeping.report.LinkSourceFinder;
import waypost.housekeeping.report.QuestionRunner;
import waypost.housekeeping.report.RateQuery;
import waypost.housekeeping.report.WordQuery;
import waypost.housekeeping.snapshot.Snapshots;
import waypost.housekeeping.task.TaskRouter;
import waypost.management.job.RecipientLister;
import waypost.management.job.RepositoryWiring;
import waypost.management.link.LinkRepository;
import waypost.management.search.WordQuestion;

/** Builds the tasks that put the questions of reports and searches to the warehouse. */
final class QuestionWiring {
    private final RepositoryWiring parts;

    QuestionWiring(RepositoryWiring parts) {
        this.parts = parts;
    }

    void addTo(TaskRouter tasks, SnapshotWiring snapshots) {
        LinkRepository links = parts.paced(LinksBudget.ofSnapshots(parts.settings)).links;
        RateQuery rates =
                new RateQuery(parts.campaigns, new RecipientLister(parts.jobs, links), parts.backend.warehouse());
        QuestionRunner runner = new QuestionRunner(
                new AnswerRepository(parts.tables, parts.clock), parts.backend.metrics(), parts.clock);
        tasks.add(
                RateCounts.TASK,
                WarehouseQuestion.class,
                question -> runner.run(
                        question,
                        RateCounts.Arguments.class,
                        asked -> Optional.of(new QuestionRunner.Result(rates.run(asked), true))));
        LinkSourceFinder sources = new LinkSourceFinder(
                parts.campaigns, links, parts.jobs, CountReader.over(parts.tables, parts.backend.objects()));
        ClickQuery clicks = new ClickQuery(
                snapshots.snapshots(Snapshots.LINKS_PER_FILE),
                sources,
                new SealedDays(parts.tables),
                parts.backend.warehouse(),
                parts.clock);
        tasks.add(
                ClickQuestion.TASK,
                WarehouseQuestion.class,
                question -> runner.run(question, ClickQuestion.class, clicks::run));
        WordQuery words = new WordQuery(
                snapshots.snapshots(Snapshots.LINKS_PER_FILE),
                parts.campaigns,
                parts.jobs,
                parts.shortUrls,
                parts.backend.warehouse(),
                parts.clock);
        tasks.add(
                WordQuestion.TASK,
                WarehouseQuestion.class,
                question -> runner.run(question, WordQuestion.class, words::run));
    }
}
