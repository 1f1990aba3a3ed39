package waypost.bench.clicks;

import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import waypost.campaign.Campaign;
import waypost.count.Subject;
import waypost.kit.MemoryHome;
import waypost.link.Link;
import waypost.report.Interval;
import waypost.report.Question;
import waypost.report.Reports;
import waypost.storage.ClickStream;
import waypost.traffic.Client;
import waypost.traffic.Crowd;
import waypost.traffic.LoggedTap;
import waypost.traffic.TestLinks;

/** A stream of real-time lines from a realistic crowd, at 1,000 taps a second, and the links that they hit. */
final class Taps {
    static final int PER_SECOND = 1000;

    private static final Campaign CAMPAIGN = TestLinks.campaign("brd_3kTMd92LqPz7XaB1", "cmp_9XbT2mQw7LpR4sKd", null);
    private static final Link HOT = TestLinks.single(CAMPAIGN.brandId(), "poster1");
    private static final String SEQUENCE_PREFIX = "4959033827149025660855969253836157109592157598";

    private final MemoryHome home;
    private final Crowd crowd;
    private long sequence = 1_000_000_000;
    private int recipients;
    private long people;

    Taps(MemoryHome home, Crowd crowd) {
        this.crowd = crowd;
        this.home = home;
        home.tables.put(CAMPAIGN.toItem());
        home.tables.put(HOT.toItem());
    }

    /** The next lines, of which a share are each the first tap of a personal link, and the rest hit one hot link. */
    List<ClickStream.Entry> next(int count, double personalShare) {
        List<ClickStream.Entry> entries = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            home.clock.advance(Duration.ofSeconds(1).dividedBy(PER_SECOND));
            Link link = i % 100 < personalShare * 100 ? newPersonalLink() : HOT;
            Client client = crowd.next();
            people += Crowd.isBot(client) ? 0 : 1;
            String line = LoggedTap.of(home.clock.instant(), "/" + link.key().code(), client)
                    .realTimeLine();
            entries.add(new ClickStream.Entry(SEQUENCE_PREFIX + ++sequence, home.clock.instant(), line));
        }
        return entries;
    }

    /** Throws unless the brand's report shows every person's tap. */
    void checkCounted() {
        Question all = new Question(null, home.clock.instant().plusSeconds(1), Interval.DAY, ZoneOffset.UTC, null);
        long counted = new Reports(home.tables)
                .of(Subject.brand(CAMPAIGN.brandId()), all)
                .clicks();
        if (counted != people) {
            throw new IllegalStateException(people + " people tapped, and " + counted + " were counted");
        }
    }

    private Link newPersonalLink() {
        Link link = TestLinks.personal(CAMPAIGN, TestLinks.code('p', recipients++));
        home.tables.put(link.toItem());
        return link;
    }
}
