package waypost.bench.stops;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import waypost.bench.Result;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.Template;
import waypost.core.domain.Domain;
import waypost.core.http.Reply;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.stop.Restrictions;
import waypost.core.storage.Consistency;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.Query;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.kit.MemoryBackend;
import waypost.kit.traffic.TestLinks;
import waypost.local.edge.Edge;
import waypost.local.edge.Endpoint;
import waypost.local.runner.Deployed;
import waypost.local.runner.Gateway;
import waypost.local.runner.Lambda;
import waypost.redirect.RedirectHandler;

/** Links in memory on a simulated clock, and real redirect environments whose use of the table is counted. */
public final class RedirectFixture implements Tables {
    public static final String CAMPAIGN = "cmp_1";

    private static final String BRAND = "brd_1";

    public final MemoryBackend backend = new MemoryBackend();

    /** Items read, by the first word of their key, such as {@code link} or {@code stop}. */
    private final Map<String, Long> reads = new TreeMap<>();

    private long otherCalls;

    public RedirectFixture() {
        CampaignSettings settings = TestLinks.settings("Sale", new Template("https://example.com/sale?c={id}"), null);
        backend.tables.put(new Campaign(
                        CAMPAIGN,
                        BRAND,
                        Domain.SHARED,
                        null,
                        List.of("id"),
                        backend.clock.instant(),
                        settings,
                        Restrictions.NONE,
                        1)
                .toItem());
    }

    /** Adds a personal link and gives its path. */
    public String addLink(int number) {
        Code code = new Code(Result.format("%07d", number));
        Creation creation = new Creation("ticket", backend.clock.instant(), null, "job_1", null);
        backend.tables.put(Link.created(
                        new LinkKey(Domain.SHARED, code),
                        BRAND,
                        creation,
                        LinkSettings.personal(CAMPAIGN, Map.of("id", "C" + number)))
                .toItem());
        return "/" + code.folded();
    }

    /** One more environment, with empty caches. It answers on the caller's thread. */
    public Endpoint newEnvironment() {
        RedirectHandler handler = new RedirectHandler(this, backend.settings(), backend.clock, backend.metrics);
        return new Gateway(new Deployed<>(Lambda.REDIRECT, () -> handler), Runnable::run, backend.clock);
    }

    public Edge newEdge(Endpoint origin) {
        return new Edge(origin, MemoryBackend.ORIGIN_SECRET, backend.clock, _ -> {});
    }

    public Map<String, Long> reads() {
        return new TreeMap<>(reads);
    }

    /** The number of writes and queries. */
    public long otherCalls() {
        return otherCalls;
    }

    public static void checkRedirect(Reply reply) {
        if (reply.status() != 302) {
            throw new IllegalStateException("a tap got " + reply.status());
        }
    }

    @Override
    public Optional<Item> get(Key key, Consistency consistency) {
        reads.merge(key.partition().split("#")[0], 1L, Long::sum);
        return backend.tables.get(key, consistency);
    }

    @Override
    public Map<Key, Item> getAll(Collection<Key> keys, Consistency consistency) {
        return keys.stream()
                .distinct()
                .flatMap(key -> get(key, consistency).stream())
                .collect(Collectors.toMap(Item::key, item -> item));
    }

    @Override
    public boolean write(Write write) {
        otherCalls++;
        return backend.tables.write(write);
    }

    @Override
    public List<Boolean> writeEach(List<Write> writes) {
        otherCalls++;
        return backend.tables.writeEach(writes);
    }

    @Override
    public boolean transact(List<Write> writes) {
        otherCalls++;
        return backend.tables.transact(writes);
    }

    @Override
    public Page<Item> query(Query query) {
        otherCalls++;
        return backend.tables.query(query);
    }
}
