package waypost.rollup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.clicks.agent.Agent;
import waypost.clicks.agent.Bots;
import waypost.clicks.log.Click;
import waypost.clicks.log.ClickLog;
import waypost.clicks.log.LogVersions;
import waypost.core.backend.Metrics;
import waypost.core.domain.SharedHosts;
import waypost.core.link.Link;
import waypost.core.routing.Utm;
import waypost.core.storage.Bucket;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Tokens;
import waypost.rollup.edgelog.EdgeLine;
import waypost.rollup.edgelog.LineReader;
import waypost.rollup.edgelog.ResponseNote;

/** What both logs go through: a batch's taps are classed and written to the click log, and the unreadable set aside. */
final class ClickRecorder {
    private static final Logger LOG = LoggerFactory.getLogger(ClickRecorder.class);

    /** {@code days} are those on which the clicks fall. */
    record Recorded(List<Click> clicks, List<LocalDate> days, TappedLinks links) {}

    private record Answered(TapLine tap, Link link, Owners owners) {}

    /** What thousands of a batch's links have in common. Their clicks share one, which stays in the processor's cache. */
    private record Owners(
            String brandId,
            @Nullable String campaignId,
            @Nullable String jobId) {
        static Owners of(Link link) {
            return new Owners(
                    link.brandId(),
                    link.settings().campaignId(),
                    link.creation().jobId());
        }
    }

    private final ClickLog log;
    private final LogVersions logVersions;
    private final LinkCache linkCache;
    private final VisitorKeys visitorKeys;
    private final SharedHosts sharedHosts;
    private final ObjectStore objects;
    private final Metrics metrics;
    private final Clock clock;

    ClickRecorder(
            ClickLog log,
            LogVersions logVersions,
            LinkCache linkCache,
            VisitorKeys visitorKeys,
            SharedHosts sharedHosts,
            ObjectStore objects,
            Metrics metrics,
            Clock clock) {
        this.log = log;
        this.logVersions = logVersions;
        this.linkCache = linkCache;
        this.visitorKeys = visitorKeys;
        this.sharedHosts = sharedHosts;
        this.objects = objects;
        this.metrics = metrics;
        this.clock = clock;
    }

    LogBatch newBatch(LineReader reader) {
        return new LogBatch(sharedHosts, reader);
    }

    /**
     * @param name names these very lines, so that recording them again replaces their objects
     * @param shard the stream's shard, or none for a part of a file
     */
    Recorded record(LogBatch batch, String name, @Nullable String shard) {
        setAside(batch, name);
        TappedLinks links = new TappedLinks(linkCache, batch.taps());
        List<VisitorKeys.Visit> visits = new ArrayList<>();
        Map<Owners, Owners> known = new HashMap<>();
        List<Answered> answered = new ArrayList<>();
        for (TapLine tap : batch.taps()) {
            Link link = tap.line().reachedDestination() ? links.answering(tap).orElse(null) : null;
            if (link != null) {
                Owners owners = known.computeIfAbsent(Owners.of(link), first -> first);
                answered.add(new Answered(tap, link, owners));
                visits.add(new VisitorKeys.Visit(owners.brandId(), tap.line().at()));
            }
        }
        Iterator<VisitorKeys.Hasher> hashers = visitorKeys.hashers(visits).iterator();
        List<Click> clicks = new ArrayList<>(answered.size());
        for (Answered one : answered) {
            clicks.add(click(one, shard, hashers.next()));
        }
        Map<String, List<Click>> written =
                log.write(shard != null ? ClickLog.Source.REALTIME : ClickLog.Source.STANDARD, name, clicks);

        List<LocalDate> days =
                written.values().stream().map(ofDay -> ofDay.getFirst().day()).toList();
        days.forEach(logVersions::renew);
        return new Recorded(clicks, days, links);
    }

    /** They hold addresses, so they go to the bucket that expires. */
    private void setAside(LogBatch batch, String name) {
        metrics.count("UnreadableLogLines", batch.unreadableLines());
        if (batch.unreadableLines() > 0) {
            String key = "unreadable/" + LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC) + "/"
                    + Tokens.digest(name).substring(0, 32) + ".log";
            objects.put(Bucket.RAW_LOGS, key, batch.unreadable().toString().getBytes(UTF_8));
            LOG.warn(
                    "{} unreadable lines of {} are set aside in the raw logs as {}",
                    batch.unreadableLines(),
                    name,
                    key);
        }
    }

    private static @Nullable String botReason(EdgeLine line, Agent agent) {
        if (line.requestNote().prefetched()) {
            return Click.PREFETCH;
        }
        return line.responseNote().page() == ResponseNote.Page.PREVIEW
                ? Click.PREVIEW
                : Bots.reason(line.method(), agent, line.asn()).orElse(null);
    }

    private static Click click(Answered answered, @Nullable String shard, VisitorKeys.Hasher hasher) {
        TapLine tap = answered.tap();
        Owners owners = answered.owners();
        EdgeLine line = tap.line();
        Agent agent = Agent.of(line.agent());
        Utm utm = line.responseNote().utm();
        return new Click(
                Click.FORMAT,
                line.requestId(),
                line.at().toEpochMilli(),
                shard,
                tap.sequence(),
                owners.brandId(),
                answered.link().key().id(),
                owners.campaignId(),
                owners.jobId(),
                line.method(),
                line.status(),
                botReason(line, agent),
                Bots.VERSION,
                hasher.hash(line.address() + "\n" + line.agent()),
                hasher.hash(line.address()),
                line.asn(),
                line.agent(),
                agent.device(),
                agent.os(),
                agent.browser(),
                line.country(),
                line.requestNote().city(),
                line.referrer(),
                line.responseNote().variant(),
                line.requestNote().scanned() ? Click.QR : null,
                line.responseNote().rule(),
                utm.source(),
                utm.medium(),
                utm.campaign(),
                utm.term(),
                utm.content());
    }
}
