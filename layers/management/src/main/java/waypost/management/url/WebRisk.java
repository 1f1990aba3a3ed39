package waypost.management.url;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.backend.Metrics;
import waypost.core.campaign.Template;
import waypost.core.http.Problem;
import waypost.core.stop.Listing;
import waypost.core.storage.Consistency;
import waypost.core.storage.DueTimes;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Pace;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Parallel;
import waypost.core.storage.Query;
import waypost.core.storage.RecentReads;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;
import waypost.management.brand.RateLimiter;
import waypost.management.url.FeedSettings.WebRiskSettings;

/**
 * Google Web Risk's verdicts on hosts and templates, each stored so that it is paid for once in an interval. Where it
 * cannot be asked, the link is allowed and the question falls due for the next refresh.
 */
public final class WebRisk {
    public static final String SOURCE = "webrisk";

    private static final Logger LOG = LoggerFactory.getLogger(WebRisk.class);
    private static final int DEFAULT_RECHECK_HOURS = 24;
    private static final int DEFAULT_LOOKUPS_PER_HOUR = 2000;
    private static final int MAX_REMEMBERED = 20_000;
    private static final int LOOKUPS_AT_ONCE = 16;
    private static final int WRITES_AT_ONCE = 100;
    private static final int BROUGHT_FORWARD_AT_ONCE = 500;
    private static final Query BY_DUE_TIME = Query.of(TableName.CONTROL, Index.BY_TOPIC, SOURCE);
    private static final Duration LONGEST_WAIT_FOR_LINKS = Duration.ofDays(1);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(30);

    /**
     * @param entry a {@link Listing}'s text
     * @param waitingSince set while Web Risk has yet to answer about it
     */
    public record Verdict(
            @JsonProperty("entry") String entry,
            @JsonProperty("threat") @Nullable String threat,
            @JsonProperty("dueAt") Instant dueAt,
            @JsonProperty("waitingSince") @Nullable Instant waitingSince)
            implements Stored {}

    /** What holds for now, and what is to be stored of it. */
    private record Lookup(Verdict verdict, @Nullable Verdict toStore) {}

    private final LookupAllowance allowance;
    private final Map<String, Verdict> remembered = new ConcurrentHashMap<>();
    private volatile Instant failedAt = Instant.EPOCH;

    private final Tables tables;
    private final RateLimiter rates;
    private final Metrics metrics;
    private final Clock clock;

    public WebRisk(Tables tables, RateLimiter rates, Metrics metrics, Clock clock) {
        this.tables = tables;
        this.rates = rates;
        this.metrics = metrics;
        this.clock = clock;
        this.allowance = new LookupAllowance(clock);
    }

    /** The verdicts that should be asked for again, longest overdue first. */
    public Page<Verdict> dueBy(Instant time, PageRequest page) {
        return tables.query(BY_DUE_TIME.during(null, time).page(page)).map(item -> item.read(Verdict.class));
    }

    /** Makes due some of the verdicts that would wait too long, after a wrong clock or a cut in {@code recheckHours}. */
    public void bringForward(WebRiskSettings account) {
        Instant now = clock.instant();
        dueTimes(account)
                .misdated(tables, BY_DUE_TIME, now)
                .limit(BROUGHT_FORWARD_AT_ONCE)
                .map(item -> item.read(Verdict.class))
                .forEach(old ->
                        store(new Verdict(old.entry(), old.threat(), now, old.waitingSince() == null ? null : now)));
    }

    /**
     * For a verdict that no live link needs. A job makes its links long after its file is read, so a question that has
     * had no answer is kept for a day, at intervals that double.
     */
    public void postponeOrForget(Verdict verdict) {
        Instant now = clock.instant();
        Instant since = verdict.waitingSince();
        if (since != null && now.isBefore(since.plus(LONGEST_WAIT_FOR_LINKS))) {
            store(new Verdict(verdict.entry(), null, now.plus(Duration.between(since, now)), since));
        } else {
            forget(verdict);
        }
    }

    public void forget(Verdict verdict) {
        tables.delete(key(verdict.entry()));
    }

    /** None if Web Risk failed, or the hour's lookups are spent. */
    public Optional<Verdict> ask(WebRiskSettings account, String entry) {
        Instant now = clock.instant();
        if (RecentReads.isFresh(failedAt, now, PAUSE_AFTER_FAILURE)) {
            return Optional.empty();
        }
        try {
            rates.take(
                    SOURCE, requireNonNullElse(account.lookupsPerHour(), DEFAULT_LOOKUPS_PER_HOUR), ChronoUnit.HOURS);
            Optional<WebRiskClient.Threat> threat = WebRiskClient.search(
                    account, "https://" + new Template(entry.contains("/") ? entry : entry + "/").fill(Map.of()));
            Instant usual = now.plus(recheckInterval(account));
            // Google's terms forbid keeping a match past its expiry.
            Instant dueAt = threat.map(WebRiskClient.Threat::expiresAt)
                    .filter(usual::isAfter)
                    .orElse(usual);
            return Optional.of(
                    new Verdict(entry, threat.map(WebRiskClient.Threat::types).orElse(null), dueAt, null));
        } catch (IOException | Problem e) {
            LOG.warn("Web Risk was not asked, and will be later: {}", e.toString());
            metrics.count("WebRiskFailures", 1);
            failedAt = now;
            return Optional.empty();
        }
    }

    public void store(Verdict verdict) {
        tables.put(toItem(verdict));
    }

    Optional<Evidence> check(WebRiskSettings account, Listing listing) {
        Instant now = clock.instant();
        if (remembered.size() > MAX_REMEMBERED) {
            remembered.clear();
        }
        Verdict verdict = requireNonNull(remembered.compute(
                listing.text(),
                (entry, known) -> known != null && !dueTimes(account).isDue(known.dueAt(), now)
                        ? known
                        : lookUp(account, entry)));
        return evidence(verdict, now);
    }

    /** The matches among the entries. Their verdicts are read, asked for and stored many at a time. */
    Map<String, Evidence> checkAll(WebRiskSettings account, List<String> entries, Pace writes) {
        Instant now = clock.instant();
        Map<Key, Item> stored = tables.getAll(entries.stream().map(WebRisk::key).toList(), Consistency.STRONG);
        List<Lookup> lookups = Parallel.map(
                entries, LOOKUPS_AT_ONCE, entry -> find(account, entry, Optional.ofNullable(stored.get(key(entry)))));
        lookups.stream()
                .flatMap(lookup -> Stream.ofNullable(lookup.toStore()))
                .<Write>map(verdict -> new Write.Put(toItem(verdict)))
                .gather(Gatherers.windowFixed(WRITES_AT_ONCE))
                .forEach(some -> {
                    writes.spendOn(some);
                    tables.writeEach(some);
                });
        return lookups.stream()
                .flatMap(lookup -> evidence(lookup.verdict(), now).stream())
                .collect(Collectors.toMap(Evidence::entry, evidence -> evidence));
    }

    private Verdict lookUp(WebRiskSettings account, String entry) {
        Lookup lookup = find(account, entry, tables.get(key(entry)));
        Optional.ofNullable(lookup.toStore()).ifPresent(this::store);
        return lookup.verdict();
    }

    private Lookup find(WebRiskSettings account, String entry, Optional<Item> item) {
        Instant now = clock.instant();
        Optional<Verdict> stored = item.map(found -> found.read(Verdict.class));
        if (stored.isPresent() && !dueTimes(account).isDue(stored.get().dueAt(), now)) {
            return new Lookup(stored.get(), null);
        }
        Verdict verdict =
                askInTime(account, entry).orElse(new Verdict(entry, null, now.plus(PAUSE_AFTER_FAILURE), now));
        // A new match is left due, so that the next refresh finds it too and stops the links that already exist.
        boolean isNewMatch =
                verdict.threat() != null && stored.map(Verdict::threat).isEmpty();
        return new Lookup(verdict, isNewMatch ? new Verdict(entry, null, now, null) : verdict);
    }

    private Optional<Verdict> askInTime(WebRiskSettings account, String entry) {
        if (!allowance.hasTime()) {
            return Optional.empty();
        }
        Instant began = clock.instant();
        Optional<Verdict> verdict = ask(account, entry);
        allowance.spendSince(began);
        return verdict;
    }

    private static Duration recheckInterval(WebRiskSettings account) {
        return Duration.ofHours(Math.max(1, requireNonNullElse(account.recheckHours(), DEFAULT_RECHECK_HOURS)));
    }

    private static DueTimes dueTimes(WebRiskSettings account) {
        return new DueTimes(Collections.max(List.of(recheckInterval(account), LONGEST_WAIT_FOR_LINKS)));
    }

    private static Optional<Evidence> evidence(Verdict verdict, Instant now) {
        return Optional.ofNullable(verdict.threat()).map(threat -> new Evidence(SOURCE, verdict.entry(), threat, now));
    }

    private static Item toItem(Verdict verdict) {
        return Item.of(key(verdict.entry()), verdict).indexed(Index.BY_TOPIC, SOURCE, SortKeys.of(verdict.dueAt()));
    }

    private static Key key(String entry) {
        return TableName.CONTROL.key(SOURCE + "#" + Tokens.digest(entry));
    }
}
