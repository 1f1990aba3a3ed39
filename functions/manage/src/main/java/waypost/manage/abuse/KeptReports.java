package waypost.manage.abuse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.core.http.Destination;
import waypost.core.json.Json;

/** Keeps a review's reports to half of what an item may hold, without letting a flood push the evidence out. */
final class KeptReports {
    private static final int MAX_REPORTS = 20;
    private static final int MAX_BYTES = 200 * 1024;

    /** For all of one link's destinations together. Any one destination fits whole. */
    private static final int MAX_DESTINATIONS_LENGTH = Destination.MAX_BYTES;

    private KeptReports() {}

    /** Newest first. */
    static List<Review.Report> adding(Review.Report report, List<Review.Report> earlier) {
        List<Review.Report> kept = new ArrayList<>(earlier);
        kept.addFirst(report);
        while (kept.size() > MAX_REPORTS || Json.write(kept).getBytes(UTF_8).length > MAX_BYTES) {
            kept.remove(leastMissed(kept));
        }
        return List.copyOf(kept);
    }

    /** Every destination once. If they are too long together, the long ones lose their ends. */
    static List<String> shortened(Stream<String> destinations) {
        List<String> all = destinations.distinct().toList();
        if (all.stream().mapToInt(String::length).sum() <= MAX_DESTINATIONS_LENGTH) {
            return all;
        }
        int share = MAX_DESTINATIONS_LENGTH / all.size();
        return all.stream()
                .map(url -> url.length() <= share ? url : shortened(url, share))
                .toList();
    }

    /** A long user name before the host must not push the host out. */
    private static String shortened(String url, int length) {
        String shown = url.replaceFirst("^([^/]*//)[^/?#]*@", "$1…@");
        return shown.length() <= length ? shown : shown.substring(0, length - 1) + "…";
    }

    /** The oldest of those whose destinations, or failing that whose reporter, another report has too. Never the newest. */
    private static int leastMissed(List<Review.Report> reports) {
        return IntStream.range(1, reports.size())
                .boxed()
                .max(Comparator.comparing((Integer i) -> isShared(reports, i, Review.Report::destinations))
                        .thenComparing(i -> isShared(reports, i, report -> requireNonNullElse(report.reporter(), "")))
                        .thenComparing(Comparator.naturalOrder()))
                .orElseThrow();
    }

    private static boolean isShared(List<Review.Report> reports, int index, Function<Review.Report, Object> part) {
        return reports.stream()
                        .map(part)
                        .filter(part.apply(reports.get(index))::equals)
                        .count()
                > 1;
    }
}
