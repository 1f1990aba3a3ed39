package waypost.bench.clicks;

import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import waypost.clicks.count.Subject;
import waypost.clicks.warehouse.Filters;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.storage.ClickStream;
import waypost.kit.MemoryBackend;
import waypost.kit.traffic.Client;
import waypost.kit.traffic.Crowd;
import waypost.kit.traffic.LoggedTap;
import waypost.kit.traffic.TestLinks;
import waypost.manage.SharedWiring;
import waypost.manage.report.Asker;
import waypost.manage.report.Interval;
import waypost.manage.report.ReportQuery;
import waypost.rollup.RollupWiring;

/** A stream of real-time lines from a realistic crowd, at 1,000 taps a second, and the links that they hit. */
final class SampleTaps {
    static final int PER_SECOND = 1000;

    private static final Campaign CAMPAIGN = TestLinks.campaign("brd_3kTMd92LqPz7XaB1", "cmp_9XbT2mQw7LpR4sKd", null);
    private static final Link HOT = TestLinks.single(CAMPAIGN.brandId(), "poster1");
    private static final String SEQUENCE_PREFIX = "4959033827149025660855969253836157109592157598";

    private final MemoryBackend backend;
    private final Crowd crowd;
    private long sequence = 1_000_000_000;
    private int recipients;
    private long people;

    SampleTaps(MemoryBackend backend, Crowd crowd) {
        this.crowd = crowd;
        this.backend = backend;
        backend.tables.put(CAMPAIGN.toItem());
        backend.tables.put(HOT.toItem());
    }

    /** The next lines, of which a share are each the first tap of a personal link, and the rest hit one hot link. */
    List<ClickStream.Entry> next(int count, double personalShare) {
        List<ClickStream.Entry> entries = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            backend.clock.advance(Duration.ofSeconds(1).dividedBy(PER_SECOND));
            Link link = i % 100 < personalShare * 100 ? newPersonalLink() : HOT;
            Client client = crowd.next();
            people += Crowd.isBot(client) ? 0 : 1;
            String line = LoggedTap.of(backend.clock.instant(), "/" + link.key().code(), client)
                    .realTimeLine();
            entries.add(new ClickStream.Entry(SEQUENCE_PREFIX + ++sequence, backend.clock.instant(), line));
        }
        return entries;
    }

    /** Throws unless the brand's report shows every person's tap. */
    void checkCounted() {
        RollupWiring.counter(backend).run();
        ReportQuery all = new ReportQuery(
                null,
                backend.clock.instant().plusSeconds(1),
                Interval.DAY,
                ZoneOffset.UTC,
                Filters.NONE,
                null,
                List.of(),
                0,
                false);
        long counted = new SharedWiring(backend)
                .reports
                .of(Subject.brand(CAMPAIGN.brandId()), all, Asker.BRAND)
                .orElseThrow()
                .clicks();
        if (counted != people) {
            throw new IllegalStateException(people + " people tapped, and " + counted + " were counted");
        }
    }

    private Link newPersonalLink() {
        Link link = TestLinks.personal(CAMPAIGN, TestLinks.code('p', recipients++));
        backend.tables.put(link.toItem());
        return link;
    }
}
