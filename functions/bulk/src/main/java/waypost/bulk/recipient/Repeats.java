package waypost.bulk.recipient;

import com.carrotsearch.hppc.LongHashSet;
import waypost.management.job.Fingerprint;

/** Tells whether a text has come before, in about 16 bytes each. It errs once in 2^64 pairs, and decides no code. */
final class Repeats {
    private final LongHashSet seen = new LongHashSet();
    private long count;

    boolean add(String text) {
        boolean repeated = !seen.add(Fingerprint.of(text));
        count += repeated ? 1 : 0;
        return repeated;
    }

    long count() {
        return count;
    }

    long distinct() {
        return seen.size();
    }
}
