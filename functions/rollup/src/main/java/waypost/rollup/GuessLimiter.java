package waypost.rollup;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.backend.Metrics;
import waypost.core.link.LinkKey;
import waypost.core.stop.LimitedDevices;
import waypost.core.stop.Suspect;
import waypost.core.stop.Suspects;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Parallel;
import waypost.core.storage.StorageException;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;

/** Finds who is guessing codes or passwords, by adding each shard's share of their guesses to one item. */
final class GuessLimiter {
    static final int ALLOWED_PER_DEVICE = 20;

    /** Carriers put thousands of phones behind one address. */
    static final int ALLOWED_PER_ADDRESS = 500;

    static final Duration LIMITED_FOR = Duration.ofMinutes(5);

    /** A flood from countless devices must not hold up counting, so a batch follows only its busiest. */
    private static final int MAX_SUSPECTS_PER_BATCH = 500;

    private static final int CONCURRENT_WRITES = 16;
    private static final Logger LOG = LoggerFactory.getLogger(GuessLimiter.class);

    /** @param wasOver whether the suspect had guessed too much before this batch */
    private record Tally(Suspect suspect, boolean wasOver, Optional<Instant> overAt) {}

    private final Tables tables;
    private final LimitedDevices limitedDevices;
    private final Suspects suspects;
    private final Metrics metrics;
    private final Clock clock;

    GuessLimiter(Tables tables, LimitedDevices limitedDevices, Suspects suspects, Metrics metrics, Clock clock) {
        this.tables = tables;
        this.limitedDevices = limitedDevices;
        this.suspects = suspects;
        this.metrics = metrics;
        this.clock = clock;
    }

    /** A storage failure is logged and passed over, since it must not hold up the counting of clicks. */
    void watch(List<TapLine> taps, TappedLinks links) {
        Instant tooOld = clock.instant().minus(LIMITED_FOR);
        List<TapLine> guesses = taps.stream()
                .filter(tap -> isGuess(tap, links) && tap.line().at().isAfter(tooOld))
                .toList();
        if (guesses.isEmpty()) {
            return;
        }
        try {
            limitThoseOver(guesses);
        } catch (StorageException e) {
            metrics.count("GuessCheckFailures", 1);
            LOG.warn("the guesses in this batch were not counted", e);
        }
    }

    private void limitThoseOver(List<TapLine> guesses) {
        Map<Suspect, Guesses> byDevice = new HashMap<>();
        Map<Suspect, Suspect> addressOf = new HashMap<>();
        for (TapLine tap : guesses) {
            Suspect device = suspects.device(tap.line().address(), tap.line().agent());
            addressOf.computeIfAbsent(device, _ -> suspects.address(tap.line().address()));
            byDevice.computeIfAbsent(device, _ -> new Guesses(new HashMap<>()))
                    .seconds()
                    .merge(nameOf(tap), tap.line().at().getEpochSecond(), Math::max);
        }
        List<Tally> tallies = new ArrayList<>(addAll(byDevice, ALLOWED_PER_DEVICE));

        // However fast one device guesses, it gives its address only what it takes to be limited itself.
        tallies.stream().filter(Tally::wasOver).map(Tally::suspect).forEach(byDevice::remove);
        Map<Suspect, Guesses> byAddress = new HashMap<>();
        byDevice.forEach((device, made) -> byAddress
                .computeIfAbsent(requireNonNull(addressOf.get(device)), _ -> new Guesses(new HashMap<>()))
                .seconds()
                .putAll(made.newest(ALLOWED_PER_DEVICE + 1).seconds()));
        tallies.addAll(addAll(byAddress, ALLOWED_PER_ADDRESS));

        Map<Suspect, Instant> ends = new HashMap<>();
        tallies.forEach(tally -> tally.overAt().ifPresent(at -> ends.put(tally.suspect(), at.plus(LIMITED_FOR))));
        if (!ends.isEmpty()) {
            limitedDevices.limit(ends);
            metrics.count(
                    "GuessersLimited",
                    tallies.stream()
                            .filter(v -> !v.wasOver() && v.overAt().isPresent())
                            .count());
        }
    }

    private List<Tally> addAll(Map<Suspect, Guesses> bySuspect, int allowed) {
        List<Map.Entry<Suspect, Guesses>> busiest = bySuspect.entrySet().stream()
                .sorted(Comparator.comparingInt(
                        suspect -> -suspect.getValue().seconds().size()))
                .limit(MAX_SUSPECTS_PER_BATCH)
                .toList();
        return Parallel.map(busiest, CONCURRENT_WRITES, suspect -> add(suspect.getKey(), suspect.getValue(), allowed));
    }

    private Tally add(Suspect suspect, Guesses made, int allowed) {
        Key key = TableName.SCRATCH.key("guesses#" + suspect.digest());
        return Contention.retry(() -> {
            Optional<Item> stored = tables.get(key);
            Guesses before = stored.map(item -> item.read(Guesses.class))
                    .orElse(Guesses.NONE)
                    .upTo(clock.instant().plus(LIMITED_FOR));
            // Once over, a suspect costs no more writes, so a hundred shards do not fight over its item.
            boolean wasOver = before.exceeded(allowed).isPresent();
            Guesses after = wasOver ? before : before.with(made, allowed);
            Optional<Instant> overAt = after.exceeded(allowed);
            Item item =
                    Item.of(key, after).expiring(overAt.orElse(clock.instant()).plus(LIMITED_FOR));
            boolean settled = after.equals(before)
                    || tables.write(Write.after(stored.map(Item::version).orElse(0L), item));
            return settled ? Optional.of(new Tally(suspect, wasOver, overAt)) : Optional.empty();
        });
    }

    /** A domain may answer unknown codes with a redirect of its own, which tells a guesser as much as a 404. */
    private static boolean isGuess(TapLine tap, TappedLinks links) {
        return switch (tap.line().status()) {
            case 401 -> true;
            case 404 -> tap.plainReading().isPresent();
            case 303 -> tap.plainReading().isPresent() && links.answering(tap).isEmpty();
            default -> false;
        };
    }

    /** Each wrong password is a guess of its own, and an unknown code is one however often it is asked for. */
    private static String nameOf(TapLine tap) {
        String guess = tap.line().status() == 401
                ? tap.line().requestId()
                : tap.plainReading()
                        .map(path -> path.sender() + "/" + new LinkKey(tap.domain(), path.code()).id())
                        .orElseThrow();
        return Tokens.digest(guess).substring(0, 10);
    }
}
