package waypost.management.job;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A Bloom filter of one chunk's cells and links, so that a look-up reads about one chunk in a hundred besides the right
 * one. Those of a job with {@link ResultNotes} also hold each {@link #codeKey} and {@link #numberKey}.
 */
public final class ValueFilter {
    public static final int MIN_NUMBER_DIGITS = 7;

    /** The longest international number, after 00. */
    private static final int MAX_NUMBER_DIGITS = 17;

    private static final int FORMAT = 1;
    private static final int BITS_PER_VALUE = 10;
    private static final int PROBES = 5;

    private final byte[] bits;

    private ValueFilter(byte[] bits) {
        this.bits = bits;
    }

    public static ValueFilter of(List<RowResult> rows) {
        LongStream.Builder found = LongStream.builder();
        for (RowResult row : rows) {
            row.cells().forEach(cell -> addCell(plain(cell), found));
            if (row.shortUrl() != null) {
                found.add(Fingerprint.of(plain(row.shortUrl())));
                found.add(Fingerprint.of(
                        codeKey(row.shortUrl().substring(row.shortUrl().lastIndexOf('/') + 1))));
            }
        }
        long[] hashes = found.build().toArray();
        ValueFilter filter = new ValueFilter(new byte[hashes.length * BITS_PER_VALUE / Byte.SIZE + 1]);
        for (long hash : hashes) {
            for (int probe = 0; probe < PROBES; probe++) {
                int bit = filter.bit(hash, probe);
                filter.bits[bit / Byte.SIZE] |= (byte) (1 << (bit % Byte.SIZE));
            }
        }
        return filter;
    }

    private static void addCell(String plain, LongStream.Builder hashes) {
        if (!plain.isEmpty()) {
            hashes.add(Fingerprint.of(plain));
        }
        numberKey(plain).ifPresent(key -> hashes.add(Fingerprint.of(key)));
    }

    /** What stands in a filter for a link's code, whatever its host and sender. */
    public static String codeKey(String code) {
        return "code:" + code.toLowerCase(Locale.ROOT);
    }

    /** What stands in a filter for every spelling of a phone number: its last digits. */
    public static Optional<String> numberKey(String plain) {
        return isNumber(plain)
                ? Optional.of("number:" + plain.substring(plain.length() - MIN_NUMBER_DIGITS))
                : Optional.empty();
    }

    /** Whether a value in its {@link #plain} spelling could be a phone number. */
    public static boolean isNumber(String plain) {
        return plain.length() >= MIN_NUMBER_DIGITS
                && plain.length() <= MAX_NUMBER_DIGITS
                && plain.chars().allMatch(c -> c >= '0' && c <= '9');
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
