package waypost.bulk;

import java.time.Duration;
import java.util.List;
import waypost.json.Json;
import waypost.link.HostIndex;
import waypost.link.Link;
import waypost.office.Office;
import waypost.screening.Screening;
import waypost.shortlink.Links;
import waypost.storage.QueueName;
import waypost.task.Task;

/** Lets screening find imported links by their rules, splits and fallbacks, of which a manifest says nothing. */
record RoutedLinks(Office office) {
    /** Only for links that were made: a pointer under a code that was taken would name another's link. */
    void index(List<Link> made) {
        office.tables()
                .writeEach(made.stream()
                        .flatMap(link -> Links.hostPointers(link).stream())
                        .toList());
        // A feed that changed after the file was read was swept before these pointers existed.
        List<String> tasks = made.stream()
                .filter(this::isListed)
                .map(link -> Json.write(Task.of(Screening.RESCREEN_TASK, HostIndex.Target.of(link.key()))))
                .toList();
        if (!tasks.isEmpty()) {
            office.home().queues().send(QueueName.TASKS, tasks, Duration.ZERO);
        }
    }

    private boolean isListed(Link link) {
        return link.terms()
                .effectiveRouting()
                .destinations()
                .anyMatch(destination -> office.screening().inFeeds(destination).isPresent());
    }
}
