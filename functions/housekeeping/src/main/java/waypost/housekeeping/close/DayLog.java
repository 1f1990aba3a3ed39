package waypost.housekeeping.close;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.clicks.log.Click;
import waypost.clicks.log.ClickLog;
import waypost.core.storage.Bucket;
import waypost.core.storage.JsonLines;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Stored;
import waypost.core.storage.Tokens;
import waypost.core.storage.Warehouse;
import waypost.housekeeping.sql.SqlScript;

/**
 * Turns a day's click log into Parquet. Each attempt writes files of its own, and one small object says whose are
 * current, so a query sees the day before a recount or after it, and never a mixture.
 */
public final class DayLog {
    /** The version of the rule in {@code classed.sql}. */
    static final int TIMING_RULES = 1;

    private static final String CLOSED_FILES = "closed-files/day=";

    /** Where format 1 names a day's files, until that is moved to the day's folder. */
    private static final String UNMOVED = "closed-days/";

    record BotVerdict(
            @JsonProperty("method") String method,
            @JsonProperty("agent") String agent,
            @JsonProperty("asn") @Nullable Long asn,
            @JsonProperty("logged_bot") String loggedBot,
            @JsonProperty("bot") @Nullable String bot)
            implements Stored {
        private static BotVerdict of(SqlScript.Row client, BotRules rules) {
            String method = client.text("method");
            String agent = client.text("agent");
            Long asn = client.find("asn") == null ? null : client.number("asn");
            String loggedBot = client.text("logged_bot");
            String bot = loggedBot.equals(Click.PREFETCH) || loggedBot.equals(Click.PREVIEW)
                    ? loggedBot
                    : rules.classifier().reason(method, agent, asn).orElse(null);
            return new BotVerdict(method, agent, asn, loggedBot, bot);
        }

        private boolean differs() {
            return !loggedBot.equals(requireNonNullElse(bot, ""));
        }
    }

    record Current(
            @JsonProperty("fmt") int fmt,
            @JsonProperty("day") LocalDate day,
            @JsonProperty("files") String files) implements Stored {}

    record Named(@JsonProperty("files") String files) implements Stored {}

    private final Warehouse warehouse;
    private final ObjectStore objects;
    private final WorkFiles work;
    private final BotRules rules;

    public DayLog(Warehouse warehouse, ObjectStore objects, WorkFiles work, BotRules rules) {
        this.warehouse = warehouse;
        this.objects = objects;
        this.work = work;
        this.rules = rules;
    }

    int rulesVersion() {
        return rules.version();
    }

    boolean isEmpty(LocalDate day) {
        return objects.list(Bucket.WAREHOUSE, ClickLog.prefix(day)).findAny().isEmpty();
    }

    /** Keeps one line for each request. */
    DayProgress read(DayProgress day) {
        return day.with(FileSet.REQUESTS, work.unload("requests", day.script("requests")));
    }

    /** The live rules are Java, so SQL is given their verdicts, wherever they differ from those in the log. */
    void classify(DayProgress day) {
        String key = "verdicts/day=" + day.day() + "/verdicts.json.gz";
        day.script("clients").read(warehouse, clients -> {
            JsonLines.write(
                    objects,
                    Bucket.WAREHOUSE,
                    key,
                    clients.map(client -> BotVerdict.of(client, rules)).filter(BotVerdict::differs));
            return key;
        });
    }

    /** Gives the name of the files, which no query reads until they are published. */
    String write(DayProgress day) {
        String files = Tokens.id("files");
        SqlScript classed =
                day.script("classed", Map.of("files", files, "rules", rules.version(), "timingRules", TIMING_RULES));
        warehouse.unload(classed.sql(), prefix(day.day()) + files + "/");
        return files;
    }

    void publish(LocalDate day, String files) {
        JsonLines.write(objects, Bucket.WAREHOUSE, currentKey(day), Stream.of(new Current(1, day, files)));
    }

    /** The name of the day's current files, if it has any, as {@code closed_days} gives it. */
    Optional<String> filesOf(LocalDate day) {
        return Stream.of(currentKey(day), UNMOVED + day + ".json.gz", CLOSED_FILES + day + "/moved.json.gz")
                .flatMap(key -> JsonLines.read(objects, Bucket.WAREHOUSE, key, Named.class).stream())
                .findFirst()
                .map(lines -> lines.getFirst().files());
    }

    /** The first later day that has current files. */
    Optional<LocalDate> publishedAfter(LocalDate day) {
        String next = day.plusDays(1).toString();
        return Stream.of(UNMOVED, CLOSED_FILES)
                .flatMap(prefix -> objects.list(Bucket.WAREHOUSE, prefix, prefix + next)
                        .limit(1)
                        .map(entry -> entry.key().substring(prefix.length(), prefix.length() + next.length())))
                .map(LocalDate::parse)
                .min(Comparator.naturalOrder());
    }

    Totals totals(LocalDate day, String files) {
        return SqlScript.of("close/totals", Map.of("day", day, "files", files))
                .read(warehouse, rows -> Totals.of(rows.toList()));
    }

    /** Removes the files of earlier closes and of failed attempts. */
    void dropAllBut(LocalDate day, String files) {
        objects.list(Bucket.WAREHOUSE, prefix(day))
                .map(ObjectStore.Entry::key)
                .filter(key -> !key.startsWith(prefix(day) + files + "/"))
                .toList()
                .forEach(key -> objects.delete(Bucket.WAREHOUSE, key));
    }

    private static String currentKey(LocalDate day) {
        return CLOSED_FILES + day + "/current.json.gz";
    }

    private static String prefix(LocalDate day) {
        return "closed-log/day=" + day + "/";
    }
}
