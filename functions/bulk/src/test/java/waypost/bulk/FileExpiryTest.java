package waypost.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.backend.Backend;
import waypost.core.storage.Bucket;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.PageRequest;
import waypost.core.storage.QueueName;
import waypost.core.storage.StorageException;
import waypost.kit.Interceptor;
import waypost.kit.traffic.TestLinks;
import waypost.management.access.Grant;
import waypost.management.access.Role;
import waypost.management.job.FileExpiry;
import waypost.management.job.FileOptions;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.JobSpec;
import waypost.management.job.JobStatus;
import waypost.management.job.JobView;
import waypost.management.job.Manifests;

class FileExpiryTest {
    private final Shop shop = new Shop();
    private final FileExpiry expiry = new FileExpiry(
            shop.jobs, shop.files, shop.control, shop.campaigns, shop.backend.queues, shop.backend.clock);
    private final JobSpec.Recipients spec = shop.recipients(Shop.TEMPLATE);

    @Test
    void aCampaignsFilesGoThirtyDaysAfterItExpiresAndItsLinksStay() {
        JobView job = shop.run(spec, Shop.customers(25));

        assertThat(daysUntilGone()).isEqualTo(90 + 30);
        assertThat(shop.view(job.id()).filesDeletedAt()).isNotNull();
        assertThat(shop.links()).hasSize(25);
        assertThat(new Manifests(shop.backend.objects).entries(shop.brand.id(), job.id()))
                .hasSize(25);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 200})
    void theyFollowAChangedExpiry(int days) {
        shop.run(spec, Shop.customers(1));
        Instant expiresAt = shop.backend.clock.instant().plus(Duration.ofDays(days));
        shop.campaigns.change(
                spec.campaignId(),
                "key",
                "edited",
                old -> old.changed(
                        TestLinks.settings("Sale", old.settings().destination(), expiresAt), old.restrictions()),
                List.of());

        assertThat(daysUntilGone()).isEqualTo(days + 30);
    }

    @Test
    void aDryRunsFilesGoAfterAWeek() {
        shop.run(new JobSpec.Recipients(spec.campaignId(), true, null, null, null), Shop.customers(1));

        assertThat(daysUntilGone()).isEqualTo(7);
    }

    @Test
    void anUploadThatComesAfterADeletionIsDeletedToo() {
        Job job = shop.control.create(
                "job_late", shop.brand.id(), "key", Grant.of(Role.EDITOR), spec, FileOptions.DEFAULT);
        expiry.deleteOnRequest(job.id(), "key");
        expiry.step(new FileExpiry.Request(job.id()));
        shop.backend.objects.put(Bucket.FILES, JobFiles.upload(job.id()), new byte[1]);

        assertThat(daysUntilGone()).isOne();
        assertThat(shop.jobs
                        .dueForReview(Instant.parse("2100-01-01T00:00:00Z"), new PageRequest(1, null))
                        .items())
                .isEmpty();
    }

    /** The deletion comes just before a step's first file is stored, then before its second, and so on to the last. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noFileOutlivesADeletionThatMeetsAStep(boolean export) {
        shop.run(spec, Shop.customers(25));
        JobSpec kind = export
                ? new JobSpec.LinkExport(null, null, null)
                : new JobSpec.Recipients(spec.campaignId(), true, null, null, null);

        // Reading stores three chunks, and running them three more. A dry run also stores a copy and its first rows.
        for (int deleteAt = 1; deleteAt <= (export ? 6 : 8); deleteAt++) {
            boolean meetsFirstRows = !export && deleteAt == 5;
            Job job = shop.start(kind, Shop.customers(25));
            AtomicInteger writesLeft = new AtomicInteger(deleteAt);
            shop.drain(workerThatBeforeEach("write", () -> {
                if (writesLeft.decrementAndGet() == 0) {
                    shop.control.cancel(job.id(), "key");
                    expiry.deleteOnRequest(job.id(), "key");
                }
            }));

            assertThat(shop.backend.objects.list(Bucket.FILES, "jobs/" + job.id()))
                    .isEmpty();
            assertThat(writesLeft)
                    .as("no further file is begun, but for the result that follows the first rows")
                    .hasValue(meetsFirstRows ? -1 : 0);
            assertThat(shop.view(job.id()).state()).isEqualTo(JobStatus.State.CANCELLED);
        }
    }

    @Test
    void aReadingThatLosesItsUploadToADeletionIsNoFailure() {
        Job job = shop.start(spec, Shop.customers(25));

        shop.drain(workerThatBeforeEach("open", () -> {
            shop.control.cancel(job.id(), "key");
            expiry.deleteOnRequest(job.id(), "key");
        }));

        assertThat(shop.view(job.id()).filesDeletedAt()).isNotNull();
        assertThat(shop.backend.metrics.value("JobStepFailures")).isZero();
    }

    @Test
    void aRunningJobKeepsItsFilesAndAnAbandonedOneIsCancelled() {
        Job job = shop.start(spec, Shop.customers(25));
        shop.step(shop.worker);
        shop.step(shop.worker);
        assertThatThrownBy(() -> expiry.deleteOnRequest(job.id(), "key")).hasMessageContaining("cancel it first");

        shop.backend.clock.advance(Duration.ofDays(8));
        reviewAllDue(expiry);
        shop.drain(shop.worker);

        assertThat(shop.view(job.id()).state()).isEqualTo(JobStatus.State.CANCELLED);
        shop.assertOneLinkForEachRowThatHasOne(job.id(), 25);
    }

    @Test
    void aJobThatCannotBeReviewedHoldsUpNoOther() {
        JobSpec dryRun = new JobSpec.Recipients(spec.campaignId(), true, null, null, null);
        String broken = shop.run(dryRun, Shop.customers(1)).id();
        String sound = shop.run(dryRun, Shop.customers(1)).id();
        ObjectStore failing = Interceptor.wrap(ObjectStore.class, shop.backend.objects, (_, arguments, call) -> {
            if (String.valueOf(arguments[1]).contains(broken)) {
                throw new StorageException("access denied");
            }
            return call.get();
        });
        shop.backend.clock.advance(Duration.ofDays(8));

        reviewAllDue(new FileExpiry(
                shop.jobs,
                new JobFiles(failing),
                shop.control,
                shop.campaigns,
                shop.backend.queues,
                shop.backend.clock));

        assertThat(shop.backend.objects.list(Bucket.FILES, "jobs/" + sound)).isEmpty();
        assertThat(shop.backend.queues.pending(QueueName.TASKS)).isNotEmpty().allMatch(task -> task.contains(broken));
    }

    private static void reviewAllDue(FileExpiry by) {
        Optional<FileExpiry.Request> next = Optional.of(new FileExpiry.Request(null));
        while (next.isPresent()) {
            next = by.step(next.get());
        }
    }

    private int daysUntilGone() {
        int days = 0;
        while (days < 1000
                && shop.backend.objects.list(Bucket.FILES, "").findAny().isPresent()) {
            shop.backend.clock.advance(Duration.ofDays(1));
            reviewAllDue(expiry);
            days++;
        }
        return days;
    }

    private JobWorker workerThatBeforeEach(String request, Runnable action) {
        ObjectStore watched = Interceptor.wrap(ObjectStore.class, shop.backend.objects, (method, _, call) -> {
            if (method.equals(request)) {
                action.run();
            }
            return call.get();
        });
        Backend backend = Interceptor.wrap(
                Backend.class, shop.backend, (method, _, call) -> method.equals("objects") ? watched : call.get());
        return BulkWiring.worker(backend, Shop.SMALL_CHUNKS);
    }
}
