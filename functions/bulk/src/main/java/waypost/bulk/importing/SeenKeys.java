package waypost.bulk.importing;

import java.util.Arrays;
import waypost.management.job.Fingerprint;

/**
 * The links, or the external ids, that a file has named so far, as 64-bit fingerprints: 128 MB at the limit of 10 million. With it the first
 * of two rows always wins a code, whichever chunk runs first, and a dry run reports the second.
 */
final class SeenKeys {
    private static final long FREE = 0;

    private long[] slots = new long[1024];
    private int size;

    /** False if it was there already. */
    boolean add(String id) {
        if (size * 3L > slots.length * 2L) {
            long[] old = slots;
            slots = new long[old.length * 2];
            Arrays.stream(old).filter(print -> print != FREE).forEach(this::place);
        }
        long print = Fingerprint.of(id);
        boolean added = place(print == FREE ? 1 : print);
        size += added ? 1 : 0;
        return added;
    }

    private boolean place(long print) {
        int slot = (int) print & (slots.length - 1);
        while (slots[slot] != FREE && slots[slot] != print) {
            slot = (slot + 1) & (slots.length - 1);
        }
        boolean free = slots[slot] == FREE;
        slots[slot] = print;
        return free;
    }
}
