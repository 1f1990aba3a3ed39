package waypost.housekeeping.screening;

import java.util.Map;
import java.util.function.Consumer;
import waypost.block.Block;
import waypost.link.HostIndex;
import waypost.office.Office;
import waypost.screening.Screening;
import waypost.task.Task;

/** The tasks of screening and of host blocks. */
public final class ScreeningTasks {
    private ScreeningTasks() {}

    public static Map<String, Consumer<Task>> of(Office office) {
        Sweeper sweeper = new Sweeper(office);
        FeedRefresh feeds = new FeedRefresh(office);
        WebRiskRecheck webRisk = new WebRiskRecheck(office);
        HostBlockNews news = new HostBlockNews(office);
        DomainRedirects redirects = new DomainRedirects(office);
        return Map.of(
                Screening.REFRESH_TASK, _ -> feeds.run().ifPresent(webRisk::run),
                Sweep.TASK, task -> sweeper.sweep(task.read(Sweep.class)),
                DomainRedirects.TASK, _ -> redirects.screen(),
                Screening.RESCREEN_TASK, task -> sweeper.rescreen(task.read(HostIndex.Target.class)),
                Block.ANNOUNCE_TASK, task -> news.announce(task.read(Block.class)));
    }
}
