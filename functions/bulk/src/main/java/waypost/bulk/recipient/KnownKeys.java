package waypost.bulk.recipient;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongHashSet;
import waypost.bulk.step.PlannedRow;
import waypost.core.campaign.Campaign;
import waypost.management.job.Fingerprint;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.Manifests;

/** Counts a file's keys that have links already from the campaign's manifests, which costs no read of the links table. */
public final class KnownKeys {
    private final JobRepository jobs;
    private final JobFiles files;
    private final Manifests manifests;
    private final long codes;

    public KnownKeys(JobRepository jobs, JobFiles files, Manifests manifests, long codes) {
        this.jobs = jobs;
        this.files = files;
        this.manifests = manifests;
        this.codes = codes;
    }

    /** It misses the rare key whose first code was taken, so the count is never too high. */
    long countIn(Job read, Campaign campaign) {
        JobPlan plan = read.requirePlan();
        Integer column = plan.layout().peopleOrNone().key();
        if (column == null || !plan.layout().peopleOrNone().mayReuse()) {
            return 0;
        }
        RowCodes candidates = new RowCodes(requireNonNull(campaign.keySeed()), codes);
        LongHashSet firstChoices = new LongHashSet();
        for (int chunk = 0; chunk < plan.chunks(); chunk++) {
            files.readChunk(read, chunk, PlannedRow.class).stream()
                    .filter(row -> row.error() == null)
                    .map(row -> candidates.digest(Keys.of(row.cells().get(column))))
                    .forEach(key -> firstChoices.add(Fingerprint.of(
                            candidates.ofDigest(key).findFirst().orElseThrow().text())));
        }
        return jobs.withLinks(campaign.id())
                .flatMap(job -> manifests.entries(job.brandId(), job.id()))
                .filter(link -> firstChoices.contains(Fingerprint.of(link.code().text())))
                .count();
    }
}
