package waypost.housekeeping.close;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import waypost.clicks.count.FinalRows;
import waypost.clicks.count.Subject;
import waypost.core.storage.Parallel;
import waypost.core.storage.Stored;
import waypost.core.storage.Warehouse;
import waypost.housekeeping.sql.SqlScript;

/**
 * Finds the brands for which the log can stand in for the live counts. Nothing is counted before it is logged, so where
 * a brand's live totals are those of its logged lines, every one of these lines was counted.
 */
public final class BrandCheck {
    private static final int BRANDS_AT_ONCE = 8;

    /** @param liveClicks what reports showed of all brands before the day's first close */
    record Result(DayProgress progress, long liveClicks) {}

    record TrustedBrand(@JsonProperty("brand_id") String brandId) implements Stored {}

    private record Checked(String brandId, long liveClicks, boolean trusted) {}

    private final FinalRows rows;
    private final Warehouse warehouse;
    private final WorkFiles work;

    public BrandCheck(FinalRows rows, Warehouse warehouse, WorkFiles work) {
        this.rows = rows;
        this.warehouse = warehouse;
        this.work = work;
    }

    /** @param mayTrust false if another close may have changed the day's rows */
    Result check(DayProgress day, boolean mayTrust) {
        List<Checked> brands = Parallel.map(
                day.script("brands").read(warehouse, Stream::toList),
                BRANDS_AT_ONCE,
                logged -> check(logged, day.day(), mayTrust));
        String trusted = work.write(
                "brands", brands.stream().filter(Checked::trusted).map(brand -> new TrustedBrand(brand.brandId())));
        return new Result(
                day.with(FileSet.TRUSTED, trusted),
                brands.stream().mapToLong(Checked::liveClicks).sum());
    }

    private Checked check(SqlScript.Row logged, LocalDate day, boolean mayTrust) {
        Subject brand = Subject.brand(logged.text("brand_id"));
        FinalRows.LiveTotals live = rows.liveTotals(brand, day);
        boolean trusted = mayTrust
                && !live.hasFormat1Rows()
                && live.clicks() == logged.number("live_clicks")
                && live.bots() == logged.number("live_bots");
        long shown = mayTrust
                ? live.clicks()
                : rows.liveClicksBeforeClose(brand, day).orElse(live.clicks());
        return new Checked(brand.id(), shown, trusted);
    }
}
