package waypost.rollup;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.domain.SharedHosts;
import waypost.core.link.LinkKey;
import waypost.core.link.TapPath;
import waypost.rollup.edgelog.EdgeLine;

/**
 * A logged request for something shaped like a short link.
 *
 * @param sequence its number in the stream's shard, if it came that way
 */
record TapLine(EdgeLine line, @Nullable String sequence, Domain domain, List<TapPath> readings) {
    static Optional<TapLine> of(EdgeLine line, @Nullable String sequence, SharedHosts sharedHosts) {
        Domain domain = sharedHosts.domainOf(line.host());
        List<TapPath> readings = TapPath.readings(domain, line.path());
        return readings.isEmpty() ? Optional.empty() : Optional.of(new TapLine(line, sequence, domain, readings));
    }

    /** The key that the redirect reads first. */
    LinkKey firstKey() {
        return new LinkKey(domain, readings.getFirst().code());
    }

    /** None for a path such as {@code /apple-touch-icon.png}, which can hit no generated code. */
    Optional<TapPath> plainReading() {
        return readings.stream().filter(path -> !path.code().isWide()).findFirst();
    }
}
