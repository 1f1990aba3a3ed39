package waypost.rollup;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.SharedHosts;
import waypost.core.link.LinkKey;
import waypost.core.link.TapPath;
import waypost.rollup.edgelog.EdgeLine;

/**
 * A logged request for something shaped like a short link.
 *
 * @param sequence its number in the stream's shard, if it came that way
 */
record TapLine(
        EdgeLine line,
        @Nullable String sequence,
        LinkKey key,
        @Nullable String sender) {
    static Optional<TapLine> of(EdgeLine line, @Nullable String sequence, SharedHosts sharedHosts) {
        return TapPath.parse(line.path())
                .map(path -> new TapLine(
                        line, sequence, new LinkKey(sharedHosts.domainOf(line.host()), path.code()), path.sender()));
    }
}
