package waypost.manage.link;

import java.util.function.Function;
import waypost.core.storage.Page;
import waypost.management.job.Job;
import waypost.management.text.Plural;

/** How many links a bounded read found. {@code atLeast} if some were not counted, so that there may be more. */
public record LinkCount(long links, boolean atLeast) {
    public static final LinkCount NONE = new LinkCount(0, false);

    /** Every link that these jobs made, even if it has been deleted since. */
    public static LinkCount madeBy(Page<Job> jobs) {
        return madeBy(jobs, job -> new LinkCount(job.progress().created(), false));
    }

    /** For jobs of whose links only a share counts. */
    public static LinkCount madeBy(Page<Job> jobs, Function<Job, LinkCount> share) {
        return jobs.items().stream()
                .filter(job -> job.spec().makesLinks())
                .map(share)
                .reduce(new LinkCount(0, jobs.nextCursor() != null), LinkCount::plus);
    }

    public LinkCount plus(LinkCount other) {
        return new LinkCount(links + other.links, atLeast || other.atLeast);
    }

    /** Such as "at least 3 links". */
    public String phrase() {
        return (atLeast ? "at least " : "") + Plural.of(links, "link");
    }
}
