package waypost.clicks.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.storage.Page;
import waypost.core.storage.SortKeys;

/** A brand's taps from the real-time log, in the order of their arrival and each at least once. */
public final class ClickFeed {
    /** Bounds a page's time, since an object may hold just one line of this brand. */
    private static final int MAX_OBJECTS = 60;

    /** The entry at {@code position} has had its first {@code lines} read. */
    private record Cursor(String position, int lines) {
        private static final Pattern SHAPE = Pattern.compile("([0-9T:.-]{26}Z(?:#[0-9a-f]{1,32})?)/([0-9]{1,9})");

        static Cursor parse(String text) {
            try {
                Matcher parts = SHAPE.matcher(new String(Base64.getUrlDecoder().decode(text), UTF_8));
                if (parts.matches()) {
                    return new Cursor(parts.group(1), Integer.parseInt(parts.group(2)));
                }
            } catch (IllegalArgumentException notBase64) {
                // Refused below, like any other text.
            }
            throw Problem.invalid("cursor", "use the nextCursor that this feed gave, unchanged");
        }

        static Cursor at(Instant time) {
            return new Cursor(SortKeys.of(time), 0);
        }

        String text() {
            return Base64.getUrlEncoder().withoutPadding().encodeToString((position + "/" + lines).getBytes(UTF_8));
        }
    }

    private final FeedIndex index;
    private final ClickLog log;
    private final Duration lag;
    private final Clock clock;

    public ClickFeed(FeedIndex index, ClickLog log, Duration lag, Clock clock) {
        this.index = index;
        this.log = log;
        this.lag = lag;
        this.clock = clock;
    }

    /** How far a feed stays behind the clock: longer than a write to the index can take, so no entry appears behind a cursor. */
    public static Duration lag(boolean local) {
        return Duration.ofSeconds(local ? 2 : 30);
    }

    /** A cursor for the taps that arrive from now on. */
    public String end() {
        return since(clock.instant());
    }

    /** A cursor for the taps that arrived from a time on. */
    public String since(Instant time) {
        return Cursor.at(time).text();
    }

    /** The next taps, or the oldest if there is no cursor. A page always has a cursor, and is empty if nothing is new. */
    public Page<FeedClick> read(String brandId, @Nullable String cursor, int limit) {
        Cursor start = cursor == null ? Cursor.at(Instant.EPOCH) : Cursor.parse(cursor);
        Iterator<FeedIndex.Entry> entries = index.read(
                        brandId, start.position(), clock.instant().minus(lag))
                .limit(MAX_OBJECTS)
                .iterator();
        List<FeedClick> taps = new ArrayList<>();
        Cursor next = start;
        while (taps.size() < limit && entries.hasNext()) {
            FeedIndex.Entry entry = entries.next();
            int skipped = entry.position().equals(start.position()) ? start.lines() : 0;
            if (skipped < entry.lines()) {
                List<FeedClick> more = log.read(entry.objectKey()).stream()
                        .filter(click -> click.brandId().equals(brandId))
                        .skip(skipped)
                        .limit(limit - taps.size())
                        .map(FeedClick::of)
                        .toList();
                taps.addAll(more);
                next = new Cursor(entry.position(), skipped + more.size());
            }
        }
        return new Page<>(taps, next.text());
    }
}
