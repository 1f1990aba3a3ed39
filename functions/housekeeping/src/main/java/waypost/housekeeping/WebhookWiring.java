package waypost.housekeeping;

import waypost.clicks.log.ClickFeed;
import waypost.clicks.log.ClickLinks;
import waypost.clicks.log.ClickLog;
import waypost.clicks.log.FeedIndex;
import waypost.clicks.round.BlobStore;
import waypost.clicks.round.BrandRounds;
import waypost.core.backend.LinksBudget;
import waypost.housekeeping.task.TaskRouter;
import waypost.housekeeping.webhook.BatchReader;
import waypost.housekeeping.webhook.ClickBatches;
import waypost.housekeeping.webhook.LinkEventSource;
import waypost.housekeeping.webhook.LinkEvents;
import waypost.housekeeping.webhook.OutboxSender;
import waypost.housekeeping.webhook.Receivers;
import waypost.housekeeping.webhook.WebhookDispatcher;
import waypost.housekeeping.webhook.WebhookScheduler;
import waypost.management.job.RepositoryWiring;
import waypost.management.webhook.BrandEvent;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.DeliveryRepository;
import waypost.management.webhook.OutboxRepository;
import waypost.management.webhook.WebhookRepository;

/** Builds the tasks that gather, send and retry webhooks' messages. */
final class WebhookWiring {
    private final RepositoryWiring parts;

    WebhookWiring(RepositoryWiring parts) {
        this.parts = parts;
    }

    void addTo(TaskRouter tasks, Receivers receivers) {
        DeliveryRepository deliveries = new DeliveryRepository(parts.tables);
        WebhookRepository webhooks = new WebhookRepository(parts.tables, deliveries, parts.audit);
        ClickFeed feed = new ClickFeed(
                new BrandRounds(parts.tables),
                new BlobStore(parts.backend.objects()),
                new FeedIndex(parts.tables, new ClickLog(parts.backend.objects())),
                parts.clock);
        OutboxRepository outboxes = new OutboxRepository(parts.tables);
        RepositoryWiring paced = parts.paced(LinksBudget.ofWebhooks(parts.settings));
        BatchReader reader = new BatchReader(feed, new ClickLinks(paced.tables));
        WebhookDispatcher dispatcher = new WebhookDispatcher(
                webhooks, deliveries, outboxes, feed, reader, receivers, parts.backend.metrics(), parts.clock);
        OutboxSender sender =
                new OutboxSender(webhooks, deliveries, outboxes, dispatcher, parts.backend.queues(), parts.clock);
        ClickBatches batches = new ClickBatches(webhooks, deliveries, outboxes, reader, dispatcher, parts.clock);
        LinkEventSource source = new LinkEventSource(paced.tables, parts.audit, paced.linkViews);
        LinkEvents linkEvents = new LinkEvents(webhooks, deliveries, source, sender, parts.clock);
        WebhookScheduler scheduler = new WebhookScheduler(
                webhooks, deliveries, outboxes, sender, batches, linkEvents, parts.backend.metrics(), parts.clock);
        tasks.add(BrandEvent.TASK, BrandEvent.class, scheduler::announce);
        tasks.add(Delivery.TASK, Delivery.Address.class, scheduler::deliver);
        tasks.add(OutboxSender.TASK, OutboxSender.Request.class, sender::resume);
        tasks.add(WebhookScheduler.RETRY_TASK, scheduler::retry);
        tasks.add(WebhookScheduler.CLICKS_TASK, scheduler::sendClicks);
        tasks.add(WebhookScheduler.LINK_EVENTS_TASK, scheduler::sendLinkEvents);
    }
}
