package waypost.management.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;

/**
 * How far a webhook has read the list that one type of link event comes from. An item can show in a list after items
 * with a later time, so the list is read in several passes, each further behind the clock.
 *
 * @param positions the sort key that each pass read last. It starts with a time
 */
public record LinkBookmark(@JsonProperty("positions") List<String> positions) implements Stored {
    /** How far behind each pass stays. The second is past any request's end, and the third allows for a slow index. */
    public static final List<Duration> LAGS =
            List.of(Duration.ofSeconds(1), Duration.ofMinutes(1), Duration.ofMinutes(10));

    /** A delivery expires 30 days after its event, and an older event would not be left time for its retries. */
    private static final Duration OLDEST = Duration.ofDays(26);

    static LinkBookmark at(Instant time) {
        return new LinkBookmark(Collections.nCopies(LAGS.size(), SortKeys.of(time)));
    }

    /** Where a pass goes on. One that a wrong clock left in the future goes back, and reads some items twice. */
    public String from(int pass, Instant now) {
        String position = positions.get(pass);
        if (position.compareTo(SortKeys.of(now.plus(LAGS.get(1)))) > 0) {
            return SortKeys.of(now.minus(LAGS.getLast()));
        }
        return Collections.max(List.of(position, SortKeys.of(now.minus(OLDEST))));
    }

    /** A pass never overtakes the one before it, so it has nothing to read once it has caught up. */
    public String upTo(int pass, Instant now) {
        String time = SortKeys.of(now.minus(LAGS.get(pass)));
        return pass == 0 ? time : Collections.min(List.of(time, positions.get(pass - 1)));
    }

    public LinkBookmark moved(int pass, String position, Instant now) {
        List<String> next = new ArrayList<>();
        for (int each = 0; each < positions.size(); each++) {
            next.add(each == pass ? position : from(each, now));
        }
        return new LinkBookmark(next);
    }
}
