package waypost.bulk.reminder;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.link.LinkSettings;
import waypost.core.stop.Restrictions;
import waypost.management.job.Job;
import waypost.management.link.LinkRepository;

/** The links of a campaign's sends that are no longer as their files made them, by each person's first link. */
record ChangedLinks(Set<String> stopped, Map<String, LinkSettings> edited) {

    static ChangedLinks read(LinkRepository links, Campaign first, Stream<Job> jobsOfAllSends) {
        Map<String, Job> jobs = jobsOfAllSends.collect(Collectors.toMap(Job::id, job -> job));
        ChangedLinks changed = new ChangedLinks(new HashSet<>(), new HashMap<>());
        links.allChangedOf(first.brandId()).forEach(link -> {
            Job job = jobs.get(link.creation().jobId());
            if (job != null) {
                changed.add(link, job);
            }
        });
        return changed;
    }

    /** Stopping a person's link is how a brand takes them off the list, and a new link must not get round a block. */
    boolean isStopped(String firstLinkId) {
        return stopped.contains(firstLinkId);
    }

    /** An edit of where the first link leads, or of its password, carries over. */
    LinkSettings settingsFor(String firstLinkId, LinkSettings ofRow) {
        LinkSettings own = edited.get(firstLinkId);
        return own == null
                ? ofRow
                : LinkSettings.builder()
                        .campaignId(ofRow.campaignId())
                        .destination(own.destination())
                        .values(own.values())
                        .routing(own.routing())
                        .chosenDefaults(own.chosenDefaults())
                        .password(own.password())
                        .build();
    }

    private void add(Link link, Job madeBy) {
        String person = requireNonNullElse(
                link.creation().recipientOrUnknown().firstLinkId(), link.key().id());
        Restrictions held = link.restrictions();
        if (held.isStopped()
                || held.suspicion() != null
                || !Objects.equals(link.settings().campaignId(), madeBy.spec().campaignId())) {
            stopped.add(person);
        } else if (person.equals(link.key().id())) {
            edited.put(person, link.settings());
        }
    }
}
