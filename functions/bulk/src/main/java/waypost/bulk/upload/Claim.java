package waypost.bulk.upload;

import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import waypost.core.link.Link;
import waypost.management.link.LinkRow;

/**
 * One link that a row asks for. It goes through its candidates in a fixed order, and takes the first that is free, bears
 * its ticket, or is its recipient's. A code's holder never changes, so every run of a chunk, and every row with the same
 * key, comes to the same code.
 */
public final class Claim {
    private final long row;
    private final Iterator<Link> others;
    private final Map<String, String> segments;
    private final boolean repeatsKey;
    private Link candidate;
    private @Nullable Link existing;
    private boolean settled;
    private boolean won;
    private boolean writeRefused;

    /** The candidates differ only in their codes. */
    public Claim(long row, Iterator<Link> candidates) {
        this(row, candidates, Map.of(), false);
    }

    /** @param repeatsKey whether an earlier row of the file has the same recipient */
    public Claim(long row, Iterator<Link> candidates, Map<String, String> segments, boolean repeatsKey) {
        this.row = row;
        this.others = candidates;
        this.segments = segments;
        this.repeatsKey = repeatsKey;
        this.candidate = candidates.next();
    }

    /** The link that was made or, if none was, the last that was tried. */
    public Link link() {
        return candidate;
    }

    /** The link that the recipient had already, or else the row's own. */
    public Link holderOrCandidate() {
        return existing != null ? existing : candidate;
    }

    public boolean won() {
        return won;
    }

    /** Whether another row made the recipient's link. */
    public boolean reused() {
        return existing != null;
    }

    long row() {
        return row;
    }

    boolean repeatsKey() {
        return repeatsKey;
    }

    boolean isSettled() {
        return settled;
    }

    LinkRow inManifest() {
        return LinkRow.inManifest(candidate, row, segments);
    }

    void noteRefusedWrite() {
        writeRefused = true;
    }

    /** If a free code's write was refused, another link has the external id. The address matters more, so it is tried alone. */
    void foundFree() {
        if (writeRefused) {
            candidate = candidate.withoutExternalId();
        }
    }

    void heldBy(Link holder) {
        writeRefused = false;
        if (isOtherSpellingOf(holder)) {
            candidate = candidate.under(candidate.key().asSpelled());
            return;
        }
        String key = candidate.creation().recipientOrUnknown().key();
        won = holder.creation().ticket().equals(candidate.creation().ticket());
        if (won && holder.settings().externalId() == null) {
            // An earlier run of the chunk had to leave it out.
            candidate = candidate.withoutExternalId();
        }
        if (!won
                && key != null
                && key.equals(holder.creation().recipientOrUnknown().key())) {
            existing = holder;
        }
        settled = won || reused() || !others.hasNext();
        if (!settled) {
            candidate = others.next();
        }
    }

    /**
     * The old shortener told {@code SummerSale} from {@code summersale}, so each keeps its address. A link from before this
     * job answers in every letter case already, and gives up none of them.
     */
    private boolean isOtherSpellingOf(Link holder) {
        return !candidate.key().domain().isShared()
                && !candidate.key().code().text().equals(holder.key().code().text())
                && Objects.equals(
                        candidate.creation().jobId(), holder.creation().jobId());
    }
}
