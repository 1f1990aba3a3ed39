package waypost.bench.stops;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import waypost.bench.Result;
import waypost.campaign.Campaign;
import waypost.campaign.Template;
import waypost.edge.Edge;
import waypost.edge.Endpoint;
import waypost.http.Reply;
import waypost.kit.MemoryHome;
import waypost.link.Birth;
import waypost.link.Code;
import waypost.link.Domain;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.link.Standing;
import waypost.link.Terms;
import waypost.redirect.RedirectHandler;
import waypost.runner.Deployed;
import waypost.runner.Gateway;
import waypost.runner.Lambda;
import waypost.storage.Consistency;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Page;
import waypost.storage.Query;
import waypost.storage.Tables;
import waypost.storage.Write;

/** Links in memory on a simulated clock, and real redirect environments whose use of the table is counted. */
public final class Stage implements Tables {
    public static final String CAMPAIGN = "cmp_1";

    private static final String BRAND = "brd_1";

    public final MemoryHome home = new MemoryHome();

    /** Items read, by the first word of their key, such as {@code link} or {@code stop}. */
    private final Map<String, Long> reads = new TreeMap<>();

    private long otherCalls;

    public Stage() {
        Campaign.Plan plan = new Campaign.Plan("Sale", new Template("https://example.com/sale?c={id}"), null, null);
        home.tables.put(new Campaign(
                        CAMPAIGN,
                        BRAND,
                        Domain.SHARED,
                        null,
                        List.of("id"),
                        home.clock.instant(),
                        plan,
                        Standing.GOOD,
                        1)
                .toItem());
    }

    /** Adds a personal link and gives its path. */
    public String addLink(int number) {
        Code code = new Code(Result.format("%07d", number));
        Birth birth = new Birth("ticket", home.clock.instant(), null, "job_1", null);
        home.tables.put(Link.born(
                        new LinkKey(Domain.SHARED, code),
                        BRAND,
                        birth,
                        Terms.personal(CAMPAIGN, Map.of("id", "C" + number)))
                .toItem());
        return "/" + code.folded();
    }

    /** One more environment, with empty caches. It answers on the caller's thread. */
    public Endpoint newEnvironment() {
        RedirectHandler handler = new RedirectHandler(this, home.settings(), home.clock, home.metrics);
        return new Gateway(new Deployed<>(Lambda.REDIRECT, () -> handler), Runnable::run, home.clock);
    }

    public Edge newEdge(Endpoint origin) {
        return new Edge(origin, MemoryHome.ORIGIN_SECRET, home.clock, _ -> {});
    }

    public Map<String, Long> reads() {
        return new TreeMap<>(reads);
    }

    /** Writes and queries. */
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
        return home.tables.get(key, consistency);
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
        return home.tables.write(write);
    }

    @Override
    public List<Boolean> writeEach(List<Write> writes) {
        otherCalls++;
        return home.tables.writeEach(writes);
    }

    @Override
    public boolean transact(List<Write> writes) {
        otherCalls++;
        return home.tables.transact(writes);
    }

    @Override
    public Page<Item> query(Query query) {
        otherCalls++;
        return home.tables.query(query);
    }
}
