package waypost.bulk.recipient;

import com.carrotsearch.hppc.LongIntHashMap;
import waypost.management.job.Fingerprint;

/** Tells whether a text has come before, in about 24 bytes each. It errs once in 2^64 pairs, and decides no code. */
final class Repeats {
    enum Seen {
        NEW,
        ALIKE,
        WITH_OTHER_DETAIL
    }

    private final LongIntHashMap firstDetails = new LongIntHashMap();
    private long count;

    /** {@code detail} is compared with the one that the text first came with. */
    Seen add(String text, int detail) {
        long print = Fingerprint.of(text);
        if (firstDetails.putIfAbsent(print, detail)) {
            return Seen.NEW;
        }
        count++;
        return firstDetails.get(print) == detail ? Seen.ALIKE : Seen.WITH_OTHER_DETAIL;
    }

    long count() {
        return count;
    }

    long distinct() {
        return firstDetails.size();
    }
}
