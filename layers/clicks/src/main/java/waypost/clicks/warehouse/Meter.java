package waypost.clicks.warehouse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import waypost.core.storage.Bucket;
import waypost.core.storage.Item;
import waypost.core.storage.JsonLines;
import waypost.core.storage.Key;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;

/**
 * What each brand is billed for. The feed in S3 is the record: a close that changes a figure adds a file, and no file
 * is ever changed. The table holds a copy by brand, for the API.
 */
public final class Meter {
    private static final int FORMAT = 1;

    public record Figures(long clicks, long bots) {
        private static final Figures NONE = new Figures(0, 0);
    }

    /** A line of the feed: a brand's figures for a day, as of a revision. */
    public record Entry(
            @JsonProperty("fmt") int fmt,
            @JsonProperty("day") LocalDate day,
            @JsonProperty("brand_id") String brandId,
            @JsonProperty("revision") int revision,
            @JsonProperty("closed_at") Instant closedAt,
            @JsonProperty("clicks") long clicks,
            @JsonProperty("bots") long bots,
            @JsonProperty("clicks_added") long clicksAdded)
            implements Stored {}

    private final Tables tables;
    private final ObjectStore objects;

    public Meter(Tables tables, ObjectStore objects) {
        this.tables = tables;
        this.objects = objects;
    }

    /** Enters what differs from the day's earlier revisions. It may be repeated, and interrupted anywhere. */
    public void record(LocalDate day, int revision, Instant closedAt, Map<String, Figures> byBrand) {
        List<Entry> entries = new ArrayList<>();
        objects.list(Bucket.WAREHOUSE, prefix(day))
                .forEach(file -> JsonLines.read(objects, Bucket.WAREHOUSE, file.key(), Entry.class)
                        .ifPresent(entries::addAll));
        Map<String, Figures> billed = new HashMap<>();
        entries.forEach(entry -> billed.put(entry.brandId(), new Figures(entry.clicks(), entry.bots())));

        Set<String> brands = new TreeSet<>(byBrand.keySet());
        brands.addAll(billed.keySet());
        List<Entry> changes = new ArrayList<>();
        for (String brandId : brands) {
            Figures before = billed.getOrDefault(brandId, Figures.NONE);
            Figures now = byBrand.getOrDefault(brandId, Figures.NONE);
            if (!now.equals(before)) {
                changes.add(new Entry(
                        FORMAT,
                        day,
                        brandId,
                        revision,
                        closedAt,
                        now.clicks(),
                        now.bots(),
                        now.clicks() - before.clicks()));
            }
        }
        if (!changes.isEmpty()) {
            JsonLines.write(
                    objects, Bucket.WAREHOUSE, prefix(day) + SortKeys.of(revision) + ".json.gz", changes.stream());
        }
        // Earlier revisions too, in case their close stopped between the file and the table.
        entries.addAll(changes);
        tables.writeEach(entries.stream()
                .<Write>map(entry -> new Write.Put(Item.of(key(entry), entry)))
                .toList());
    }

    /** A brand's entries for a month, by day and then by revision. */
    public List<Entry> of(String brandId, YearMonth month) {
        return tables.queryAll(Query.of(TableName.CONTROL, "meter#" + brandId).startingWith(month + "-"))
                .map(item -> item.read(Entry.class))
                .toList();
    }

    private static String prefix(LocalDate day) {
        return "meter/" + day + "/";
    }

    private static Key key(Entry entry) {
        return TableName.CONTROL.key("meter#" + entry.brandId(), entry.day() + "#" + SortKeys.of(entry.revision()));
    }
}
