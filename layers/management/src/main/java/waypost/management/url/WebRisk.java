package waypost.management.url;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.backend.Metrics;
import waypost.core.campaign.Template;
import waypost.core.http.Problem;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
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
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(30);

    /** {@code entry} is a {@link Listing}'s text. */
    public record Verdict(
            @JsonProperty("entry") String entry,
            @JsonProperty("threat") @Nullable String threat,
            @JsonProperty("dueAt") Instant dueAt)
            implements Stored {}

    private final Map<String, Verdict> remembered = new ConcurrentHashMap<>();
    private volatile Instant pausedUntil = Instant.EPOCH;

    private final Tables tables;
    private final RateLimiter rates;
    private final Metrics metrics;
    private final Clock clock;

    public WebRisk(Tables tables, RateLimiter rates, Metrics metrics, Clock clock) {
        this.tables = tables;
        this.rates = rates;
        this.metrics = metrics;
        this.clock = clock;
    }

    /** The verdicts that should be asked for again, longest overdue first. */
    public Stream<Verdict> due() {
        Query due = Query.of(TableName.CONTROL, Index.BY_TOPIC, SOURCE).between(null, SortKeys.of(clock.instant()));
        return tables.queryAll(due).map(item -> item.read(Verdict.class));
    }

    public void forget(Verdict verdict) {
        tables.delete(key(verdict.entry()));
    }

    /** None if Web Risk failed, or the hour's lookups are spent. */
    public Optional<Verdict> ask(WebRiskSettings account, String entry) {
        Instant now = clock.instant();
        if (now.isBefore(pausedUntil)) {
            return Optional.empty();
        }
        try {
            rates.take(
                    SOURCE, requireNonNullElse(account.lookupsPerHour(), DEFAULT_LOOKUPS_PER_HOUR), ChronoUnit.HOURS);
            Optional<WebRiskClient.Threat> threat = WebRiskClient.search(
                    account, "https://" + new Template(entry.contains("/") ? entry : entry + "/").fill(Map.of()));
            Instant usual = now.plus(
                    Duration.ofHours(Math.max(1, requireNonNullElse(account.recheckHours(), DEFAULT_RECHECK_HOURS))));
            // Google's terms forbid keeping a match past its expiry.
            Instant dueAt = threat.map(WebRiskClient.Threat::expiresAt)
                    .filter(usual::isAfter)
                    .orElse(usual);
            return Optional.of(
                    new Verdict(entry, threat.map(WebRiskClient.Threat::types).orElse(null), dueAt));
        } catch (IOException | Problem e) {
            LOG.warn("Web Risk was not asked, and will be later: {}", e.toString());
            metrics.count("WebRiskFailures", 1);
            pausedUntil = now.plus(PAUSE_AFTER_FAILURE);
            return Optional.empty();
        }
    }

    public void store(Verdict verdict) {
        tables.put(
                Item.of(key(verdict.entry()), verdict).indexed(Index.BY_TOPIC, SOURCE, SortKeys.of(verdict.dueAt())));
    }

    Optional<Evidence> check(WebRiskSettings account, Listing listing) {
        Instant now = clock.instant();
        if (remembered.size() > MAX_REMEMBERED) {
            remembered.clear();
        }
        Verdict verdict = requireNonNull(remembered.compute(
                listing.text(),
                (entry, known) -> known != null && now.isBefore(known.dueAt()) ? known : lookUp(account, entry, now)));
        return Optional.ofNullable(verdict.threat()).map(threat -> new Evidence(SOURCE, verdict.entry(), threat, now));
    }

    private Verdict lookUp(WebRiskSettings account, String entry, Instant now) {
        Optional<Verdict> stored = tables.get(key(entry)).map(item -> item.read(Verdict.class));
        if (stored.isPresent() && now.isBefore(stored.get().dueAt())) {
            return stored.get();
        }
        Verdict verdict = ask(account, entry).orElse(new Verdict(entry, null, now.plus(PAUSE_AFTER_FAILURE)));
        // A new match is left due, so that the next refresh finds it too and stops the links that already exist.
        boolean isNewMatch =
                verdict.threat() != null && stored.map(Verdict::threat).isEmpty();
        store(isNewMatch ? new Verdict(entry, null, now) : verdict);
        return verdict;
    }

    private static Key key(String entry) {
        return TableName.CONTROL.key(SOURCE + "#" + Tokens.digest(entry));
    }
}
