package waypost.bulk.importing;

import java.time.Duration;
import java.util.List;
import waypost.core.json.Json;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.storage.QueueName;
import waypost.core.storage.Task;
import waypost.management.link.LinkRepository;
import waypost.management.office.Office;
import waypost.management.url.Screening;

/** Lets screening find imported links by their rules, splits and fallbacks, of which a manifest says nothing. */
record RoutedLinks(Office office) {
    /** Only for links that were made: a pointer under a code that was taken would name another's link. */
    void index(List<Link> made) {
        office.tables()
                .writeEach(made.stream()
                        .flatMap(link -> LinkRepository.hostPointers(link).stream())
                        .toList());
        // A feed that changed after the file was read was swept before these pointers existed.
        List<String> tasks = made.stream()
                .filter(this::isListed)
                .map(link -> Json.write(Task.of(Screening.RESCREEN_TASK, HostIndex.Source.of(link.key()))))
                .toList();
        if (!tasks.isEmpty()) {
            office.home().queues().send(QueueName.TASKS, tasks, Duration.ZERO);
        }
    }

    private boolean isListed(Link link) {
        return link.settings()
                .effectiveRouting()
                .destinations()
                .anyMatch(destination -> office.screening().inFeeds(destination).isPresent());
    }
}
