package waypost.bulk.reminder;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import waypost.bulk.recipient.PersonalLinks;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.link.LinkSettings;
import waypost.management.link.LinkRepository;

/** The links of a campaign's sends that are no longer as their files made them, by each person's first link. */
record ChangedLinks(Set<String> stopped, Map<String, Link> edited) {

    static ChangedLinks read(LinkRepository links, List<Campaign> sends) {
        Set<String> ids = sends.stream().map(Campaign::id).collect(Collectors.toSet());
        ChangedLinks changed = new ChangedLinks(new HashSet<>(), new HashMap<>());
        links.lists()
                .allChangedOf(sends.getFirst().brandId())
                .filter(link -> ids.contains(link.settings().campaignId()))
                .forEach(changed::add);
        return changed;
    }

    /** Stopping a person's link is how a brand takes them off the list, and a new link must not get round a block. */
    boolean isStopped(String firstLinkId) {
        return stopped.contains(firstLinkId);
    }

    /** The edits of a person's first link carry over, but for a destination or values that their newest row has corrected. */
    LinkSettings settingsFor(String firstLinkId, LinkSettings ofRow) {
        Link link = edited.get(firstLinkId);
        if (link == null) {
            return ofRow;
        }
        LinkSettings own = link.settings();
        Integer asked = link.creation().recipientOrUnknown().asked();
        LinkSettings leading = asked != null && asked != PersonalLinks.hashOf(ofRow) ? ofRow : own;
        return LinkSettings.builder()
                .campaignId(ofRow.campaignId())
                .destination(leading.destination())
                .values(leading.values())
                .routing(own.routing())
                .chosenDefaults(own.chosenDefaults())
                .password(own.password())
                .maxClicks(own.maxClicks())
                .build();
    }

    private void add(Link link) {
        String person = requireNonNullElse(
                link.creation().recipientOrUnknown().firstLinkId(), link.key().id());
        if (link.restrictions().isStopped() || link.restrictions().suspicion() != null) {
            stopped.add(person);
        } else if (person.equals(link.key().id())) {
            edited.put(person, link);
        }
    }
}
