package waypost.management.job;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A Bloom filter of one chunk's cells, so that a look-up reads about one chunk in a hundred besides the right one. */
public final class ValueFilter {
    private static final int FORMAT = 1;
    private static final int BITS_PER_VALUE = 10;
    private static final int PROBES = 5;

    private final byte[] bits;

    private ValueFilter(byte[] bits) {
        this.bits = bits;
    }

    public static ValueFilter of(List<RowResult> rows) {
        long[] hashes = rows.stream()
                .flatMap(RowResult::values)
                .filter(value -> !value.isEmpty())
                .mapToLong(value -> Fingerprint.of(plain(value)))
                .toArray();
        ValueFilter filter = new ValueFilter(new byte[hashes.length * BITS_PER_VALUE / Byte.SIZE + 1]);
        for (long hash : hashes) {
            for (int probe = 0; probe < PROBES; probe++) {
                int bit = filter.bit(hash, probe);
                filter.bits[bit / Byte.SIZE] |= (byte) (1 << (bit % Byte.SIZE));
            }
        }
        return filter;
    }

    public static ValueFilter readFrom(DataInputStream in) throws IOException {
        if (in.readByte() != FORMAT) {
            throw new IllegalStateException("the filter is from a later release");
        }
        byte[] bits = new byte[in.readInt()];
        in.readFully(bits);
        return new ValueFilter(bits);
    }

    public void writeTo(DataOutputStream out) throws IOException {
        out.writeByte(FORMAT);
        out.writeInt(bits.length);
        out.write(bits);
    }

    public boolean mayHave(String value) {
        long hash = Fingerprint.of(plain(value));
        return IntStream.range(0, PROBES)
                .map(probe -> bit(hash, probe))
                .allMatch(bit -> (bits[bit / Byte.SIZE] & (1 << (bit % Byte.SIZE))) != 0);
    }

    /** The spelling in which values are compared: without letter case, or the punctuation of a phone number. */
    public static String plain(String value) {
        StringBuilder digits = new StringBuilder();
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c >= '0' && c <= '9') {
                digits.append(c);
            } else if ("+-() ".indexOf(c) < 0) {
                return value.strip().toLowerCase(Locale.ROOT);
            }
        }
        return digits.isEmpty() ? value : digits.toString();
    }

    private int bit(long hash, int probe) {
        return Math.floorMod((int) hash + probe * (int) (hash >>> 32), bits.length * Byte.SIZE);
    }
}
