package waypost.housekeeping.close;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import waypost.clicks.warehouse.Meter;
import waypost.clicks.warehouse.Reconciliation;
import waypost.housekeeping.sql.SqlScript;

/** A closed day's sums. */
record Totals(
        Map<String, Meter.Figures> byBrand,
        long botsByTiming,
        long repeatedLines,
        long missingFromRealtime,
        long missingFromStandard) {
    static final Totals NONE = of(List.of());

    static Totals of(List<SqlScript.Row> brands) {
        return new Totals(
                brands.stream()
                        .collect(Collectors.toMap(
                                row -> row.text("brand_id"),
                                row -> new Meter.Figures(row.number("clicks"), row.number("bots")))),
                sum(brands, "bots_by_timing"),
                sum(brands, "repeated_lines"),
                sum(brands, "missing_from_realtime"),
                sum(brands, "missing_from_standard"));
    }

    Reconciliation reconcile(long liveClicks, int rules) {
        long clicks = byBrand.values().stream().mapToLong(Meter.Figures::clicks).sum();
        long bots = byBrand.values().stream().mapToLong(Meter.Figures::bots).sum();
        return new Reconciliation(
                clicks + bots,
                clicks,
                bots,
                botsByTiming,
                repeatedLines,
                missingFromRealtime,
                missingFromStandard,
                Reconciliation.percent(missingFromRealtime + missingFromStandard, clicks + bots),
                liveClicks,
                Reconciliation.percent(Math.abs(liveClicks - clicks), clicks),
                rules,
                DayLog.TIMING_RULES);
    }

    private static long sum(List<SqlScript.Row> rows, String column) {
        return rows.stream().mapToLong(row -> row.number(column)).sum();
    }
}
