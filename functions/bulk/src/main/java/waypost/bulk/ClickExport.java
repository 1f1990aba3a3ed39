package waypost.bulk;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import waypost.home.Home;
import waypost.job.Job;
import waypost.job.Order;
import waypost.job.Plan;
import waypost.storage.Warehouse;
import waypost.warehouse.ClickQueries;

/** A brand's clicks, one to a row, from the warehouse. */
final class ClickExport implements Work {
    private final Home home;

    ClickExport(Home home) {
        this.home = home;
    }

    @Override
    public Plan.Layout read(Job job, Consumer<Planned> rows) {
        Order.ClickExport order = (Order.ClickExport) job.order();
        try (Warehouse.Rows clicks = new ClickQueries(home.warehouse())
                .clicksOf(job.brandId(), order.campaignId(), order.from(), order.to())) {
            AtomicLong count = new AtomicLong();
            clicks.stream().forEach(click -> rows.accept(Planned.of(count.incrementAndGet(), withoutNulls(click))));
            return Plan.Layout.of(clicks.columns(), null);
        }
    }

    static List<String> withoutNulls(List<? extends @Nullable String> cells) {
        return cells.stream().map(cell -> Objects.toString(cell, "")).toList();
    }
}
