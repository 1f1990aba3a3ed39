package waypost.rollup;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkLookup;
import waypost.core.stop.StopList;
import waypost.core.storage.Consistency;
import waypost.core.storage.Key;

/** The links that a batch's taps name, read together. */
final class TappedLinks {
    /** How long after an edit a cache may still answer for the link as it was. */
    private static final Duration STALE_FOR = Duration.ofSeconds(30);

    private final Map<LinkKey, Link> links = new HashMap<>();
    private final Map<String, Campaign> campaigns = new HashMap<>();
    private final IdentityHashMap<TapLine, Optional<Link>> answers;

    TappedLinks(LinkCache cache, List<TapLine> taps) {
        cache.forgetEdited();
        List<TapLine> redirected = taps.stream()
                .filter(tap -> tap.line().reachedDestination() || tap.line().status() == 303)
                .toList();
        answers = new IdentityHashMap<>(redirected.size());
        List<TapLine> unanswered = resolve(cache, redirected, Consistency.EVENTUAL);
        // What is cached or eventual may be stale, so a strong read is made before a tap is left out.
        if (!unanswered.isEmpty()) {
            // It may change any tap's link or campaign.
            answers.clear();
            resolve(cache, unanswered, Consistency.STRONG);
        }
    }

    /**
     * Reads in rounds, as the redirect does: a tap asks for a further key only once the one before has missed. Gives the taps
     * that no link answered.
     */
    private List<TapLine> resolve(LinkCache cache, List<TapLine> taps, Consistency consistency) {
        List<TapLine> unanswered = new ArrayList<>();
        Set<LinkKey> asked = new HashSet<>();
        Set<LinkKey> wanted = taps.stream().map(TapLine::firstKey).collect(Collectors.toCollection(LinkedHashSet::new));
        for (List<TapLine> open = taps; !open.isEmpty(); ) {
            read(cache, wanted.stream().map(LinkKey::storageKey).toList(), consistency);
            asked.addAll(wanted);
            wanted.clear();
            List<TapLine> waiting = new ArrayList<>();
            for (TapLine tap : open) {
                List<LinkKey> unread = new ArrayList<>(1);
                Optional<Link> answer = answering(tap, key -> {
                    if (!asked.contains(key)) {
                        unread.add(key);
                    }
                    return Optional.ofNullable(links.get(key));
                });
                if (!unread.isEmpty()) {
                    wanted.add(unread.getFirst());
                    waiting.add(tap);
                } else if (answer.isPresent()) {
                    answers.put(tap, answer);
                } else {
                    unanswered.add(tap);
                }
            }
            open = waiting;
        }
        return unanswered;
    }

    private void read(LinkCache cache, List<Key> keys, Consistency consistency) {
        Set<Key> campaignKeys = new HashSet<>();
        for (Link link : cache.getAll(keys, Link.class, consistency)) {
            links.put(link.key(), link);
            if (link.settings().campaignId() != null) {
                campaignKeys.add(Campaign.storageKey(link.settings().campaignId()));
            }
        }
        cache.getAll(campaignKeys, Campaign.class, consistency)
                .forEach(campaign -> campaigns.put(campaign.id(), campaign));
    }

    /** The link that redirected a tap. A domain can also redirect unknown codes, and a wrong sender header is one. */
    Optional<Link> answering(TapLine tap) {
        return answers.computeIfAbsent(tap, _ -> answering(tap, key -> Optional.ofNullable(links.get(key))));
    }

    /** A log may be read late, when {@code Diwali} has become a link of its own though {@code diwali} answered the tap. */
    private Optional<Link> answering(TapLine tap, Function<LinkKey, Optional<Link>> read) {
        LinkLookup lookup = new LinkLookup(read);
        Predicate<LinkLookup.Match> accepts =
                match -> hasSender(match.link(), match.path().sender());
        Predicate<LinkLookup.Match> existed =
                match -> !match.link().creation().at().isAfter(tap.line().at());
        return lookup.byPath(tap.domain(), tap.readings(), accepts.and(existed))
                .or(() -> lookup.byPath(
                        tap.domain(), tap.readings(), accepts.or(match -> editedSince(match.link(), tap))))
                .map(LinkLookup.Match::link);
    }

    Collection<Link> all() {
        return links.values();
    }

    private boolean hasSender(Link link, @Nullable String tapped) {
        Campaign campaign = campaigns.get(link.settings().campaignId());
        return new LinkContext(link, campaign, false, StopList.EMPTY).acceptsSender(tapped);
    }

    /** The sender may have been another at the time, and only a link answers with a status other than 303. */
    private static boolean editedSince(Link link, TapLine tap) {
        return tap.line().status() != 303
                && link.changedAt() != null
                && tap.line().at().isBefore(link.changedAt().plus(STALE_FOR));
    }
}
