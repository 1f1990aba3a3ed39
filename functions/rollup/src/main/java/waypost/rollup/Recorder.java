package waypost.rollup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.agent.Agent;
import waypost.agent.Bots;
import waypost.click.Click;
import waypost.click.ClickLog;
import waypost.click.FeedIndex;
import waypost.edgelog.EdgeLine;
import waypost.edgelog.LineReader;
import waypost.home.Home;
import waypost.link.Link;
import waypost.link.SharedHosts;
import waypost.storage.Bucket;
import waypost.token.Tokens;
import waypost.warehouse.Arrivals;

/** What both logs go through: a batch's taps are classed and written to the click log, and the unreadable set aside. */
final class Recorder {
    private static final Logger LOG = LoggerFactory.getLogger(Recorder.class);

    /** {@code days} are those on which the clicks fall. */
    record Recorded(List<Click> clicks, List<LocalDate> days, TappedLinks links) {}

    private final Home home;
    private final VisitorKeys visitorKeys;

    Recorder(Home home) {
        this.home = home;
        this.visitorKeys = new VisitorKeys(home.tables(), home.clock());
    }

    Batch newBatch(LineReader reader) {
        return new Batch(SharedHosts.from(home.settings()), reader);
    }

    /**
     * @param name names these very lines, so that recording them again replaces their objects
     * @param shard the stream's shard, or none for a part of a file
     */
    Recorded record(Batch batch, String name, @Nullable String shard) {
        setAside(batch, name);
        TappedLinks links = new TappedLinks(home.tables(), batch.taps());
        VisitorKeys.Hashers hashers = visitorKeys.hashers();
        List<Click> clicks = new ArrayList<>();
        for (Tap tap : batch.taps()) {
            if (tap.line().reachedDestination()) {
                links.answering(tap)
                        .ifPresent(link -> clicks.add(click(
                                tap,
                                link,
                                shard,
                                hashers.of(link.brandId(), tap.line().at()))));
            }
        }
        Map<String, List<Click>> objects = new ClickLog(home.objects())
                .write(shard != null ? ClickLog.Source.REALTIME : ClickLog.Source.STANDARD, name, clicks);
        if (shard != null) {
            new FeedIndex(home.tables(), home.clock()).add(objects);
        }
        Arrivals arrivals = new Arrivals(home.tables(), home.clock());
        List<LocalDate> days =
                objects.values().stream().map(ofDay -> ofDay.getFirst().day()).toList();
        days.forEach(arrivals::announce);
        return new Recorded(clicks, days, links);
    }

    /** They hold addresses, so they go to the bucket that expires. */
    private void setAside(Batch batch, String name) {
        home.metrics().count("UnreadableLogLines", batch.unreadableLines());
        if (batch.unreadableLines() > 0) {
            String key = "unreadable/" + LocalDate.ofInstant(home.clock().instant(), ZoneOffset.UTC) + "/"
                    + Tokens.digest(name).substring(0, 32) + ".log";
            home.objects()
                    .put(Bucket.RAW_LOGS, key, batch.unreadable().toString().getBytes(UTF_8));
            LOG.warn(
                    "{} unreadable lines of {} are set aside in the raw logs as {}",
                    batch.unreadableLines(),
                    name,
                    key);
        }
    }

    private static Click click(Tap tap, Link link, @Nullable String shard, VisitorKeys.Hasher hasher) {
        EdgeLine line = tap.line();
        Agent agent = Agent.of(line.agent());
        return new Click(
                Click.FORMAT,
                line.requestId(),
                line.at().toEpochMilli(),
                shard,
                tap.sequence(),
                link.brandId(),
                link.key().id(),
                link.terms().campaignId(),
                link.birth().jobId(),
                line.method(),
                line.status(),
                Bots.reason(line.method(), agent, line.asn()).orElse(null),
                Bots.VERSION,
                hasher.hash(line.address() + "\n" + line.agent()),
                hasher.hash(line.address()),
                line.asn(),
                line.agent(),
                agent.device(),
                agent.os(),
                agent.browser(),
                line.country(),
                line.city(),
                line.referrer(),
                line.variant());
    }
}
