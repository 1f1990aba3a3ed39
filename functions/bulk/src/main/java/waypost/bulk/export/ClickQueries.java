package waypost.bulk.export;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Warehouse;

/** The queries behind a brand's exports. They see closed and open days, and each request once. */
public final class ClickQueries {
    private static final DateTimeFormatter SQL_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Warehouse warehouse;

    public ClickQueries(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** A brand's taps from one time up to another, oldest first. A bot's has its reason in {@code bot}. */
    public Warehouse.Rows clicksOf(String brandId, @Nullable String campaignId, Instant from, Instant to) {
        String sql = """
                SELECT request_id, %s AS clicked_at, link_id, campaign_id, job_id, bot, rules,
                  country, city, device, os, browser, referrer, variant, visitor, agent, is_final,
                  channel, routing_rule, utm_source, utm_medium, utm_campaign, utm_term, utm_content
                FROM taps
                WHERE day BETWEEN ? AND ? AND clicked_at >= CAST(? AS timestamp) AND clicked_at < CAST(? AS timestamp)
                  AND brand_id = ? %s
                ORDER BY taps.clicked_at, request_id\
                """.formatted(asText("clicked_at"), campaignId == null ? "" : "AND campaign_id = ?");
        List<String> parameters =
                new ArrayList<>(List.of(dayOf(from), dayOf(to), SQL_TIME.format(from), SQL_TIME.format(to), brandId));
        if (campaignId != null) {
            parameters.add(campaignId);
        }
        return warehouse.query(sql, parameters);
    }

    /** A timestamp column as RFC 3339 text, on both engines. */
    static String asText(String column) {
        return "replace(substr(CAST(%s AS varchar), 1, 19), ' ', 'T') || 'Z'".formatted(column);
    }

    static String dayOf(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC).toString();
    }
}
