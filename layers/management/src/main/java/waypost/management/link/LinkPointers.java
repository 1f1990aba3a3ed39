package waypost.management.link;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import waypost.core.http.Destination;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Query;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Write;

/** The items that list a link under its campaign and its further hosts, where its own item has no index key to spare. */
final class LinkPointers {
    /** Lists a link under its campaign. Its keys say all. */
    private record CampaignPointer() implements Stored {}

    private LinkPointers() {}

    /** A link with a destination has its place in the host index, so its own item cannot list it under its campaign. */
    static List<Write> ofCampaign(Link link) {
        String campaignId = link.settings().campaignId();
        if (campaignId == null
                || link.settings().destination() == null
                || link.creation().jobId() != null) {
            return List.of();
        }
        Key key = TableName.LINKS.key(link.key().storageKey().partition(), "campaign");
        return List.of(new Write.Put(Item.of(key, new CampaignPointer())
                .listedIn(ownDestinations(campaignId), link.key().id())));
    }

    static Query ownDestinations(String campaignId) {
        return Query.of(TableName.LINKS, Index.BY_TOPIC, "own-destination#" + campaignId);
    }

    /** The host index's entries for the link's rules, split, fallback and apps. Its own item, or its job's, covers the rest. */
    static List<Write> ofHosts(Link link) {
        Set<String> hosts = link.settings()
                .furtherDestinations()
                .flatMap(d -> d.host().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        if (link.creation().jobId() == null || link.version() > 1) {
            Optional.ofNullable(link.settings().destination())
                    .flatMap(Destination::host)
                    .ifPresent(hosts::remove);
        }
        return hosts.stream()
                .<Write>map(host -> new Write.Put(HostIndex.pointer(host, HostIndex.Source.of(link.key()))))
                .toList();
    }
}
