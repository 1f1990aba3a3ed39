package waypost.bulk.upload;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import waypost.bulk.step.Chunk;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.storage.Consistency;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Parallel;
import waypost.core.storage.Sleeper;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.management.job.Job;
import waypost.management.job.Manifests;
import waypost.management.link.ExternalIds;
import waypost.management.link.LinkRow;

/** Makes a chunk's links, and its part of the manifest, with the same effect however often it runs, even twice at once. */
public final class CodeClaims {
    private static final int MAX_TRIES_WITHOUT_PROGRESS = 6;
    private static final int TRANSACTIONS_AT_ONCE = 32;
    private static final Duration RETRY_LIMIT = Duration.ofMinutes(10);

    private final Tables tables;
    private final Manifests manifests;
    private final Clock clock;
    private final Sleeper sleeper;
    private final Duration firstPause;

    public CodeClaims(Tables tables, Manifests manifests, Clock clock, Sleeper sleeper, Duration firstPause) {
        this.tables = tables;
        this.manifests = manifests;
        this.clock = clock;
        this.sleeper = sleeper;
        this.firstPause = firstPause;
    }

    /** Gives the number of claims that won. With {@code mayReuse}, many are expected to have their links already. */
    public int settle(Chunk chunk, List<Claim> claims, boolean mayReuse) {
        Job job = chunk.job();
        // First, so that no link exists which a block on its host cannot find.
        tables.writeEach(hostPointers(job, claims));
        // Of a chunk's rows with one key, the first makes the link.
        claimWithRetries(those(claims, claim -> !claim.repeatsKey()), chunk.again() || mayReuse);
        claimWithRetries(those(claims, Claim::repeatsKey), true);
        List<LinkRow> made =
                claims.stream().filter(Claim::won).map(Claim::inManifest).toList();
        if (!made.isEmpty()) {
            manifests.write(job.brandId(), job.id(), chunk.number(), made);
        }
        List<Manifests.Reuse> reuses = claims.stream()
                .filter(Claim::reused)
                .map(claim -> new Manifests.Reuse(claim.link().key().id(), claim.row()))
                .toList();
        if (!reuses.isEmpty()) {
            manifests.writeReuses(job.brandId(), job.id(), chunk.number(), reuses);
        }
        return made.size();
    }

    /** Finds the links that the claims' recipients have already, and makes none. */
    public void findHolders(List<Claim> claims) {
        for (List<Claim> open = new ArrayList<>(claims); !open.isEmpty(); ) {
            open = look(open);
        }
    }

    private static List<Claim> those(List<Claim> claims, Predicate<Claim> wanted) {
        return claims.stream().filter(wanted).collect(Collectors.toCollection(ArrayList::new));
    }

    /** Goes on through throttling for as long as some writes get through, so a slow table uses up no deliveries. */
    private void claimWithRetries(List<Claim> open, boolean again) {
        Instant deadline = clock.instant().plus(RETRY_LIMIT);
        int triesWithoutProgress = 0;
        for (boolean lookFirst = again; !open.isEmpty(); lookFirst = true) {
            int before = open.size();
            try {
                if (lookFirst) {
                    look(open);
                }
                write(open);
            } catch (StorageException e) {
                triesWithoutProgress = open.size() < before ? 0 : triesWithoutProgress + 1;
                if (triesWithoutProgress == MAX_TRIES_WITHOUT_PROGRESS
                        || clock.instant().isAfter(deadline)) {
                    throw e;
                }
                sleeper.sleep(firstPause.multipliedBy(1L << triesWithoutProgress));
            }
        }
    }

    /** A failed write costs as much as one that succeeds, and a read far less. Gives the claims that moved on to another code. */
    private List<Claim> look(List<Claim> open) {
        List<Key> keys =
                open.stream().map(claim -> claim.link().key().storageKey()).toList();
        Map<Key, Item> holders = tables.getAll(keys.stream().distinct().toList(), Consistency.STRONG);
        List<Claim> taken = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            Item holder = holders.get(keys.get(i));
            if (holder != null) {
                open.get(i).heldBy(holder.read(Link.class));
                taken.add(open.get(i));
            } else {
                open.get(i).foundFree();
            }
        }
        open.removeIf(Claim::isSettled);
        return those(taken, claim -> !claim.isSettled());
    }

    private void write(List<Claim> open) {
        List<Claim> withId = those(open, claim -> claim.link().settings().externalId() != null);
        List<Claim> plain = those(open, claim -> claim.link().settings().externalId() == null);
        List<Boolean> written =
                tables.writeEach(plain.stream().map(CodeClaims::putOf).toList());
        for (int i = 0; i < written.size(); i++) {
            note(plain.get(i), written.get(i));
        }
        Parallel.forEach(withId, TRANSACTIONS_AT_ONCE, claim -> {
            List<Write> writes = new ArrayList<>(ExternalIds.writes(null, claim.link()));
            writes.add(putOf(claim));
            note(claim, tables.transact(writes));
        });
        open.removeIf(Claim::isSettled);
    }

    private static Write putOf(Claim claim) {
        return new Write.PutIfAbsent(claim.link().toItem());
    }

    private static void note(Claim claim, boolean written) {
        if (written) {
            claim.heldBy(claim.link());
        } else {
            claim.noteRefusedWrite();
        }
    }

    private static List<Write> hostPointers(Job job, List<Claim> claims) {
        HostIndex.Source source = new HostIndex.Source(HostIndex.Kind.JOB, job.id());
        return claims.stream()
                .flatMap(claim -> claim.link().settings().destinations())
                .flatMap(destination -> destination.host().stream())
                .distinct()
                .<Write>map(host -> new Write.Put(HostIndex.pointer(host, source)))
                .toList();
    }
}
