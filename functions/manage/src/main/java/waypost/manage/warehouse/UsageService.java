package waypost.manage.warehouse;

import java.time.Clock;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Optional;
import waypost.clicks.warehouse.Meter;
import waypost.management.brand.Brand;

/** Reads brands' meters. */
public final class UsageService {
    private final Meter meter;
    private final DayService days;
    private final Clock clock;

    public UsageService(Meter meter, DayService days, Clock clock) {
        this.meter = meter;
        this.days = days;
        this.clock = clock;
    }

    /** For a UTC month, or else the current one. */
    Usage of(Brand brand, Optional<YearMonth> wanted) {
        YearMonth month = wanted.orElseGet(() -> YearMonth.from(clock.instant().atZone(ZoneOffset.UTC)));
        return Usage.of(month, meter.of(brand.id(), month), days.all());
    }
}
