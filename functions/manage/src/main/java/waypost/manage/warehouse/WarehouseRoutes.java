package waypost.manage.warehouse;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import waypost.clicks.log.ClickFeed;
import waypost.clicks.log.FeedClick;
import waypost.clicks.warehouse.Meter;
import waypost.core.http.Reply;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.brand.Brand;
import waypost.management.office.Office;

/** Usage, the click feed and the daily close. */
public final class WarehouseRoutes {
    private static final Pattern MONTH = Pattern.compile("[0-9]{4}-(0[1-9]|1[0-2])");

    private final Office office;
    private final ClickFeed feed;

    private WarehouseRoutes(Office office) {
        this.office = office;
        this.feed = new ClickFeed(office.home());
    }

    public static void addTo(Router router, Office office) {
        WarehouseRoutes routes = new WarehouseRoutes(office);
        router.add(
                onMonth(Operation.get("/v1/usage", "getUsage", "Read the brand's billing meter", Access.VIEWER)),
                call -> routes.usage(call, call.brand()));
        router.add(
                onMonth(Operation.get(
                        "/v1/admin/brands/{id}/usage",
                        "getBrandUsage",
                        "Read a brand's billing meter",
                        Access.OPERATOR)),
                call -> routes.usage(call, office.brands().require(call.id("brand"))));
        router.add(
                Operation.get(
                                "/v1/clicks",
                                "listClicks",
                                "Follow the brand's taps as they arrive; nextCursor is always given",
                                Access.VIEWER)
                        .lists(FeedClick.class)
                        .query("since", Instant.class, "Without a cursor, start at the taps that arrived at this time"),
                routes::clicks);
        DayRoutes.addTo(router, office);
    }

    private static Operation onMonth(Operation operation) {
        return operation
                .query("month", "A UTC month such as 2026-03; the current one if absent")
                .gives(200, Usage.class);
    }

    private Reply usage(Call call, Brand brand) {
        YearMonth month = call.query("month")
                .map(text -> YearMonth.parse(Checks.shape("month", text, MONTH, "use a month such as 2026-03")))
                .orElseGet(() -> YearMonth.from(office.clock().instant().atZone(ZoneOffset.UTC)));
        List<Meter.Entry> entries = new Meter(office.tables(), office.home().objects()).of(brand.id(), month);
        return call.reply(Usage.of(month, entries, DayView.all(office)));
    }

    private Reply clicks(Call call) {
        Optional<String> start = call.queryTime("since").map(feed::since);
        return call.reply(feed.read(
                call.brand().id(), call.query("cursor").or(() -> start).orElse(null), call.limit()));
    }
}
