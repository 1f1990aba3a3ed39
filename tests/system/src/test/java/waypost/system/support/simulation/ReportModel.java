package waypost.system.support.simulation;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Answers a report's questions from a list of taps, in the simplest way. */
final class ReportModel {
    /** A link as it is now. */
    static final class KnownLink {
        final String host;
        final String code;
        String campaignId = "none";
        List<String> tags = List.of();
        String folder = "none";
        Map<String, String> segments = Map.of();

        KnownLink(String host, String code) {
            this.host = host;
            this.code = code;
        }
    }

    /** {@code facts} has its key in each grouping that does not depend on the link. */
    record Tap(Instant at, KnownLink link, String visitor, boolean bot, Map<String, String> facts) {}

    private final ZoneId zone;

    ReportModel(ZoneId zone) {
        this.zone = zone;
    }

    List<String> keysOf(Tap tap, String grouping) {
        KnownLink link = tap.link();
        ZonedDateTime local = tap.at().atZone(zone);
        return switch (grouping) {
            case "tag" -> link.tags.isEmpty() ? List.of("none") : link.tags;
            case "folder" -> List.of(link.folder);
            case "domain" -> List.of(link.host);
            case "campaign" -> List.of(link.campaignId);
            case "link" -> List.of(link.code);
            case "segment:city", "segment:tier" ->
                List.of(link.segments.getOrDefault(grouping.substring(8), "unknown"));
            case "hourOfWeek" ->
                List.of("%.3s-%02d"
                        .formatted(local.getDayOfWeek(), local.getHour())
                        .toLowerCase(Locale.ROOT));
            default -> List.of(tap.facts().get(grouping));
        };
    }

    boolean passes(Tap tap, Map<String, List<String>> filters) {
        return filters.entrySet().stream()
                .allMatch(filter -> !Collections.disjoint(keysOf(tap, filter.getKey()), filter.getValue()));
    }

    Map<String, Long> groups(List<Tap> clicks, String grouping) {
        return clicks.stream()
                .flatMap(tap -> keysOf(tap, grouping).stream())
                .collect(Collectors.groupingBy(key -> key, Collectors.counting()));
    }

    Map<Instant, Long> series(List<Tap> clicks, ChronoUnit interval) {
        return clicks.stream()
                .collect(Collectors.groupingBy(
                        tap -> tap.at().atZone(zone).truncatedTo(interval).toInstant(), Collectors.counting()));
    }

    long uniques(List<Tap> clicks, boolean ofCampaign) {
        return clicks.stream()
                .map(tap -> ofCampaign ? tap.link() : List.of(tap.visitor(), LocalDate.ofInstant(tap.at(), zone)))
                .distinct()
                .count();
    }
}
