package waypost.clicks.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.clicks.round.BlobStore;
import waypost.clicks.round.BrandRound;
import waypost.clicks.round.BrandRounds;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.core.storage.Page;
import waypost.core.storage.SortKeys;

/** A brand's taps from the real-time log, in the order of their arrival and each at least once. Reading it touches no other brand's. */
public final class ClickFeed {
    /** Bounds a page's time, since a piece may hold just one line. */
    private static final int MAX_PIECES = 60;

    /** The round at {@code position} has had its first {@code lines} read. */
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

        static Cursor after(Instant position) {
            return at(position.plus(1, ChronoUnit.MICROS));
        }

        int linesReadOf(FeedPiece piece) {
            return piece.position().equals(position) ? Math.max(0, lines - piece.firstLine()) : 0;
        }

        String text() {
            return Base64.getUrlEncoder().withoutPadding().encodeToString((position + "/" + lines).getBytes(UTF_8));
        }
    }

    /** @param cursorAfter gives the cursor that continues after so many of the taps */
    public record Lines(List<FeedClick> taps, IntFunction<String> cursorAfter) {}

    private final BrandRounds rounds;
    private final BlobStore blobs;
    private final FeedIndex format1;
    private final Clock clock;

    public ClickFeed(BrandRounds rounds, BlobStore blobs, FeedIndex format1, Clock clock) {
        this.rounds = rounds;
        this.blobs = blobs;
        this.format1 = format1;
        this.clock = clock;
    }

    /** A cursor for the taps that reach a brand's feed from now on. It goes by what the feed holds, whatever the clock says. */
    public String end(String brandId) {
        return rounds.newestFrom(brandId, Instant.EPOCH)
                .findFirst()
                .map(BrandRound::round)
                .or(() -> format1.newest(brandId))
                .map(Cursor::after)
                .orElse(Cursor.at(Instant.EPOCH))
                .text();
    }

    /** A cursor for the taps that reached the feed from a time on. */
    public String since(String brandId, Instant time) {
        // Only a clock that was wrong leaves rounds in the future, and those may have arrived before the time.
        return rounds.newestFrom(brandId, Collections.max(List.of(time, clock.instant())))
                .filter(round -> round.arrivedAt().isBefore(time))
                .findFirst()
                .map(round -> Cursor.after(round.round()))
                .orElse(Cursor.at(time))
                .text();
    }

    /** The next taps, or the oldest if there is no cursor. A page always has a cursor, and is empty if nothing is new. */
    public Page<FeedClick> read(String brandId, @Nullable String cursor, int limit) {
        Lines lines = lines(brandId, cursor, limit);
        return new Page<>(lines.taps(), lines.cursorAfter().apply(lines.taps().size()));
    }

    /** The same taps, for a reader that may stop after any of them. */
    public Lines lines(String brandId, @Nullable String cursor, int limit) {
        Cursor start = cursor == null ? Cursor.at(Instant.EPOCH) : Cursor.parse(cursor);
        Iterator<FeedPiece> pieces = piecesFrom(brandId, start).iterator();
        List<FeedClick> taps = new ArrayList<>();
        List<Cursor> cursors = new ArrayList<>(List.of(start));
        while (taps.size() < limit && pieces.hasNext()) {
            FeedPiece piece = pieces.next();
            int skipped = start.linesReadOf(piece);
            List<FeedClick> more =
                    piece.reader().apply(skipped).limit(limit - taps.size()).toList();
            taps.addAll(more);
            for (int read = 1; read <= more.size(); read++) {
                cursors.add(new Cursor(piece.position(), piece.firstLine() + skipped + read));
            }
        }
        return new Lines(taps, count -> cursors.get(count).text());
    }

    private Stream<FeedPiece> piecesFrom(String brandId, Cursor start) {
        Predicate<FeedPiece> isUnread = piece -> start.linesReadOf(piece) < piece.lines();
        Stream<FeedPiece> ofRounds = rounds.from(brandId, start.position())
                .flatMap(round -> piecesOf(round).stream())
                .filter(isUnread)
                .limit(MAX_PIECES);
        List<FeedPiece> older = format1.read(brandId, start.position(), MAX_PIECES + 1)
                .filter(isUnread)
                .toList();
        // Both formats are written for a moment during the upgrade.
        return older.isEmpty()
                ? ofRounds
                : Stream.concat(older.stream(), ofRounds)
                        .sorted(Comparator.comparing(FeedPiece::position))
                        .limit(MAX_PIECES);
    }

    private List<FeedPiece> piecesOf(BrandRound round) {
        List<FeedPiece> pieces = new ArrayList<>();
        int firstLine = 0;
        for (BrandRound.FeedSection section : round.feed()) {
            pieces.add(new FeedPiece(
                    SortKeys.of(round.round()),
                    firstLine,
                    section.lines(),
                    skipped ->
                            blobs.lines(section.blob()).skip(skipped).map(line -> Json.read(line, FeedClick.class))));
            firstLine += section.lines();
        }
        return pieces;
    }
}
