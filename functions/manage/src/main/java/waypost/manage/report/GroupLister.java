package waypost.manage.report;

import static java.util.Objects.requireNonNull;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import waypost.clicks.count.ClickCounts;
import waypost.clicks.warehouse.Grouping;
import waypost.core.campaign.Campaign;
import waypost.core.domain.Domain;
import waypost.core.storage.Tokens;
import waypost.management.campaign.CampaignRepository;
import waypost.management.url.ShortUrls;

/** Lists a report's groups as the API gives them. */
public final class GroupLister {
    private static final String OTHER = "other";
    private static final DateTimeFormatter HOUR_OF_WEEK = DateTimeFormatter.ofPattern("EEE-HH", Locale.ENGLISH);

    private final CampaignRepository campaigns;
    private final ShortUrls shortUrls;

    public GroupLister(CampaignRepository campaigns, ShortUrls shortUrls) {
        this.campaigns = campaigns;
        this.shortUrls = shortUrls;
    }

    List<Report.Group> of(Figures figures, Grouping grouping, ZoneId zone) {
        return switch (grouping.kind()) {
            case HOUR_OF_WEEK -> hoursOfWeek(figures, zone);
            // A click can have several tags, so they add up to nothing.
            case TAG ->
                figures.groups(grouping).stream().limit(ClickCounts.TOP_GROUPS).toList();
            case CAMPAIGN -> named(withOther(figures, grouping));
            case DOMAIN ->
                withOther(figures, grouping).stream()
                        .map(group -> group.as(shortUrls.hostOf(new Domain(group.key())), null))
                        .toList();
            default -> withOther(figures, grouping);
        };
    }

    /** Ends the largest groups with the rest of the clicks, so that the groups add up. */
    private static List<Report.Group> withOther(Figures figures, Grouping grouping) {
        Map<Boolean, List<Report.Group>> byIsOther = figures.groups(grouping).stream()
                .collect(Collectors.partitioningBy(group -> group.key().equals(OTHER)));
        List<Report.Group> groups = requireNonNull(byIsOther.get(false)).stream()
                .limit(ClickCounts.TOP_GROUPS)
                .collect(Collectors.toCollection(ArrayList::new));
        long rest = figures.clicks() - clicksOf(groups);
        if (rest > 0) {
            groups.add(new Report.Group(OTHER, rest, rest != clicksOf(requireNonNull(byIsOther.get(true)))));
        }
        return groups;
    }

    private static long clicksOf(List<Report.Group> groups) {
        return groups.stream().mapToLong(Report.Group::clicks).sum();
    }

    private List<Report.Group> named(List<Report.Group> groups) {
        Map<String, String> names =
                campaigns
                        .findAll(groups.stream()
                                .map(Report.Group::key)
                                .filter(Tokens::isId)
                                .toList())
                        .stream()
                        .collect(Collectors.toMap(
                                Campaign::id, campaign -> campaign.settings().name()));
        return groups.stream()
                .map(group -> group.as(group.key(), names.get(group.key())))
                .toList();
    }

    /** From Monday on. */
    private static List<Report.Group> hoursOfWeek(Figures figures, ZoneId zone) {
        LocalDateTime monday = LocalDate.EPOCH.with(DayOfWeek.MONDAY).atStartOfDay();
        long[] clicks = new long[7 * 24];
        figures.forEachClickTime((second, count) -> {
            ZonedDateTime time = Instant.ofEpochSecond(second).atZone(zone);
            clicks[24 * (time.getDayOfWeek().getValue() - 1) + time.getHour()] += count;
        });
        return IntStream.range(0, clicks.length)
                .filter(hour -> clicks[hour] > 0)
                .mapToObj(hour -> new Report.Group(
                        HOUR_OF_WEEK.format(monday.plusHours(hour)).toLowerCase(Locale.ROOT), clicks[hour]))
                .toList();
    }
}
