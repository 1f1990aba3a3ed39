package waypost.housekeeping.screening;

import java.util.Map;
import java.util.function.Consumer;
import waypost.core.link.HostIndex;
import waypost.core.storage.Task;
import waypost.management.abuse.Block;
import waypost.management.office.Office;
import waypost.management.url.Screening;

/** The tasks of screening and of host blocks. */
public final class ScreeningTasks {
    private ScreeningTasks() {}

    public static Map<String, Consumer<Task>> of(Office office) {
        Sweeper sweeper = new Sweeper(office);
        FeedRefresh feeds = new FeedRefresh(office);
        WebRiskRecheck webRisk = new WebRiskRecheck(office);
        HostBlockNotifier news = new HostBlockNotifier(office);
        DomainRedirects redirects = new DomainRedirects(office);
        return Map.of(
                Screening.REFRESH_TASK, _ -> feeds.run().ifPresent(webRisk::run),
                Sweep.TASK, task -> sweeper.sweep(task.read(Sweep.class)),
                DomainRedirects.TASK, _ -> redirects.screen(),
                Screening.RESCREEN_TASK, task -> sweeper.rescreen(task.read(HostIndex.Source.class)),
                Block.ANNOUNCE_TASK, task -> news.announce(task.read(Block.class)));
    }
}
