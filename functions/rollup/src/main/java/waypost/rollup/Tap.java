package waypost.rollup;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.edgelog.EdgeLine;
import waypost.link.LinkKey;
import waypost.link.SharedHosts;
import waypost.link.TapPath;

/**
 * A logged request for something shaped like a short link.
 *
 * @param sequence its number in the stream's shard, if it came that way
 */
record Tap(
        EdgeLine line,
        @Nullable String sequence,
        LinkKey key,
        @Nullable String sender) {
    static Optional<Tap> of(EdgeLine line, @Nullable String sequence, SharedHosts sharedHosts) {
        return TapPath.parse(line.path())
                .map(path -> new Tap(
                        line, sequence, new LinkKey(sharedHosts.domainOf(line.host()), path.code()), path.sender()));
    }
}
