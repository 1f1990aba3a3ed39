package waypost.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.link.LinkSettings;
import waypost.core.stop.Restrictions;
import waypost.housekeeping.close.BotRules;
import waypost.kit.traffic.TestLinks;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.management.job.Manifests;
import waypost.management.link.LinkRow;
import waypost.system.support.simulation.Housekeeper;
import waypost.system.support.simulation.WarehouseBackend;

/** The views work out expiry from the real date, so these times are far from it. */
class LinksViewTest {
    private static final Instant PAST = Instant.parse("2020-01-01T00:00:00.5Z");
    private static final Instant FUTURE = Instant.parse("2999-01-01T00:00:00Z");

    @Test
    void aJobsLinkFollowsItsCampaignUnlessItWasChangedOnItsOwn(@TempDir Path folder) {
        try (WarehouseBackend backend = new WarehouseBackend(folder)) {
            backend.tables.write(new BrandRepository(backend.tables)
                    .insert(new Brand(
                            "brd_1", "Shop", List.of("*"), List.of(), ZoneOffset.UTC, null, 1000, null, null, PAST)));
            Campaign begun = TestLinks.campaign("brd_1", "cmp_1", null);
            Campaign over =
                    begun.changed(TestLinks.settings("Sale", begun.settings().destination(), PAST), Restrictions.NONE);
            List<Link> links = Stream.of("asMade", "deleted", "kept")
                    .map(code -> TestLinks.personal(over, code))
                    .toList();
            new Manifests(backend.objects())
                    .write(
                            "brd_1",
                            "job_of_cmp_1",
                            0,
                            IntStream.range(0, 3)
                                    .mapToObj(i -> LinkRow.inManifest(links.get(i), i + 2))
                                    .toList());
            LinkSettings extended = LinkSettings.builder()
                    .campaignId("cmp_1")
                    .values(Map.of("customer", "7"))
                    .expiresAt(FUTURE)
                    .tags(List.of("vip"))
                    .build();
            backend.tables.put(over.toItem());
            backend.tables.put(links.get(1)
                    .changed(links.get(1).settings(), Restrictions.NONE.asDeleted(), PAST)
                    .toItem());
            backend.tables.put(
                    links.get(2).changed(extended, Restrictions.NONE, PAST).toItem());

            new Housekeeper(backend, BotRules.CURRENT).run("snapshot-links");

            assertThat(
                            backend.sql(
                                    "SELECT file_row, code, state, expires_at, element_at(placeholder_values, 'customer'), tags FROM links ORDER BY 1"))
                    .map(Object::toString)
                    .containsExactly(
                            "[2, asMade, expired, 2020-01-01 00:00:00.000, asMade, null]",
                            "[3, deleted, deleted, 2020-01-01 00:00:00.000, deleted, null]",
                            "[4, kept, active, 2999-01-01 00:00:00.000, 7, [vip]]");
            assertThat(backend.sql("SELECT name, state FROM campaigns")).containsExactly(List.of("Sale", "expired"));
        }
    }
}
