package waypost.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.campaign.Campaign;
import waypost.job.FileExpiry;
import waypost.job.Job;
import waypost.job.JobFiles;
import waypost.job.JobLinks;
import waypost.job.JobView;
import waypost.job.Order;
import waypost.job.Status;
import waypost.storage.Bucket;

class FileExpiryTest {
    private final Shop shop = new Shop();
    private final FileExpiry expiry = new FileExpiry(shop.home);
    private final Order.Recipients order = shop.recipients(Shop.TEMPLATE);

    @Test
    void aCampaignsFilesGoThirtyDaysAfterItExpiresAndItsLinksStay() {
        JobView job = shop.run(order, Shop.customers(25));

        assertThat(daysUntilGone()).isEqualTo(90 + 30);
        assertThat(shop.view(job.id()).filesDeletedAt()).isNotNull();
        assertThat(new JobLinks(shop.home.tables, shop.home.objects)
                        .ofCampaign(shop.brand.id(), order.campaignId(), 100, null)
                        .items())
                .hasSize(25);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 200})
    void theyFollowAChangedExpiry(int days) {
        shop.run(order, Shop.customers(1));
        Instant expiresAt = shop.home.clock.instant().plus(Duration.ofDays(days));
        shop.office
                .campaigns()
                .change(
                        order.campaignId(),
                        "key",
                        "edited",
                        old -> old.changed(
                                new Campaign.Plan("Sale", old.plan().destination(), null, expiresAt), old.standing()),
                        List.of());

        assertThat(daysUntilGone()).isEqualTo(days + 30);
    }

    @Test
    void aDryRunsFilesGoAfterAWeek() {
        shop.run(new Order.Recipients(order.campaignId(), true, null, null, null), Shop.customers(1));

        assertThat(daysUntilGone()).isEqualTo(7);
    }

    @Test
    void anUploadThatComesAfterADeletionIsDeletedToo() {
        Job job = shop.control.create("job_late", shop.brand.id(), "key", order);
        expiry.deleteOnRequest(job.id(), "key");
        expiry.run(new FileExpiry.Sweep(job.id()));
        shop.home.objects.put(Bucket.FILES, JobFiles.upload(job.id()), new byte[1]);

        assertThat(daysUntilGone()).isOne();
        assertThat(shop.home
                        .tables
                        .query(Job.dueForReview(Instant.parse("2100-01-01T00:00:00Z")))
                        .items())
                .isEmpty();
    }

    @Test
    void aRunningJobKeepsItsFilesAndAnAbandonedOneIsCancelled() {
        Job job = shop.start(order, Shop.customers(25));
        shop.step(shop.worker);
        shop.step(shop.worker);
        assertThatThrownBy(() -> expiry.deleteOnRequest(job.id(), "key")).hasMessageContaining("cancel it first");

        shop.home.clock.advance(Duration.ofDays(8));
        expiry.run(new FileExpiry.Sweep(null));
        shop.drain(shop.worker);

        assertThat(shop.view(job.id()).state()).isEqualTo(Status.State.CANCELLED);
        shop.assertOneLinkForEachRowThatHasOne(job.id(), 25);
    }

    private int daysUntilGone() {
        int days = 0;
        while (days < 1000 && shop.home.objects.list(Bucket.FILES, "").findAny().isPresent()) {
            shop.home.clock.advance(Duration.ofDays(1));
            expiry.run(new FileExpiry.Sweep(null));
            days++;
        }
        return days;
    }
}
