package waypost.bulk;

import java.time.Duration;
import waypost.core.storage.Tokens;
import waypost.management.link.Codes;

/**
 * The sizes that tests shrink, to make rare events common.
 *
 * @param codes how many codes there are to choose from
 * @param firstPause after a throttled write; it doubles while no write gets through
 * @param pageChunks how much of a campaign's file an export or a reminder reads between checkpoints
 */
record Tuning(int chunkRows, long codes, Duration firstPause, int pageChunks) {
    static final Tuning STANDARD = new Tuning(
            5000, Math.powExact((long) Tokens.BASE62.length(), Codes.GENERATED_LENGTH), Duration.ofMillis(100), 400);
}
