package waypost.housekeeping.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import waypost.clicks.warehouse.RateCounts;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.Shares;
import waypost.core.storage.Tokens;
import waypost.core.storage.Warehouse;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.Job;
import waypost.management.job.Manifests;
import waypost.management.job.RecipientLister;

/** Counts a campaign's recipients and their taps exactly, in one query. No text of a user's is in it. */
public final class RateQuery {
    /** Single links come from the table, since their snapshot can be a quarter of an hour old. */
    private static final int MAX_SINGLE_LINKS = 100_000;

    private static final String MANIFEST =
            "SELECT link_id, campaign_id, destination, variant, segments, first_link_id FROM job_manifest";

    private static final DateTimeFormatter SQL_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final CampaignRepository campaigns;
    private final RecipientLister recipients;
    private final Warehouse warehouse;

    public RateQuery(CampaignRepository campaigns, RecipientLister recipients, Warehouse warehouse) {
        this.campaigns = campaigns;
        this.recipients = recipients;
        this.warehouse = warehouse;
    }

    public RateCounts run(RateCounts.Arguments asked) {
        Campaign campaign = campaigns.find(asked.campaignId()).orElseThrow();
        List<String> sends = new ArrayList<>();
        List<String> jobs = new ArrayList<>();
        RateSums sums = new RateSums(campaign);
        boolean complete = true;
        for (Campaign send : campaigns.sendsOf(campaign)) {
            RecipientLister.Listing listing = recipients.of(send, MAX_SINGLE_LINKS);
            sends.add(send.id());
            listing.jobs().stream().map(Job::id).forEach(jobs::add);
            sums.addSingles(send.id(), listing.singles());
            complete &= listing.complete();
        }
        // A list in SQL cannot be empty.
        List<String> read =
                jobs.isEmpty() ? List.of("none") : jobs.subList(0, Math.min(jobs.size(), RecipientLister.MAX_JOBS));
        List<String> parameters = new ArrayList<>(List.of(
                dayOf(asked.from()),
                dayOf(asked.to().minusSeconds(1)),
                SQL_TIME.format(asked.from()),
                SQL_TIME.format(asked.to()),
                campaign.brandId()));
        parameters.addAll(sends);

        try (Warehouse.Rows rows = warehouse.query(sql(campaign, sends, read), parameters)) {
            rows.stream().forEach(row -> sums.add(parse(row, sends)));
        }
        return sums.result(!complete || jobs.size() > read.size());
    }

    /** Its only literals are ids that Waypost made. */
    private static String sql(Campaign campaign, List<String> sends, List<String> jobs) {
        try (InputStream in = RateQuery.class.getResourceAsStream("rates.sql")) {
            return new String(requireNonNull(in).readAllBytes(), UTF_8)
                    .replace("${campaigns}", blanks(sends.size()))
                    .replace("${manifests}", Manifests.ofJobs(MANIFEST, campaign.brandId(), jobs))
                    .replace("${sends}", sends.stream().map(Warehouse::literal).collect(Collectors.joining(", ")))
                    .replace("${own}", Integer.toString(sends.indexOf(campaign.id()) + 1))
                    .replace("${digits}", Warehouse.literal(Tokens.BASE62))
                    .replace("${share}", share(campaign.firstSplit()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Rounds a link's draw down to the lowest one that picks the same variant. */
    private static String share(@Nullable Shares shares) {
        if (shares == null || shares.variants().isEmpty()) {
            return "CAST(NULL AS integer)";
        }
        int total = shares.variants().stream().mapToInt(Shares.Share::weight).sum();
        StringBuilder sql = new StringBuilder("CASE");
        int start = 0;
        for (Shares.Share share : shares.variants()) {
            sql.append(" WHEN draw % " + total + " < " + (start + share.weight()) + " THEN " + start);
            start += share.weight();
        }
        return sql.append(" END").toString();
    }

    private static RateSums.Line parse(List<? extends @Nullable String> row, List<String> sends) {
        return new RateSums.Line(
                sends.get((int) number(row, 0) - 1),
                textOrNull(row, 1),
                textOrNull(row, 2),
                textOrNull(row, 3),
                textOrNull(row, 4) == null ? null : number(row, 4),
                new RateCounts.Send(
                        new RateCounts.Count(number(row, 5), number(row, 6), number(row, 7)),
                        number(row, 8),
                        number(row, 9)));
    }

    private static @Nullable String textOrNull(List<? extends @Nullable String> row, int column) {
        String text = row.get(column);
        return text == null || text.isEmpty() ? null : text;
    }

    private static long number(List<? extends @Nullable String> row, int column) {
        return Long.parseLong(requireNonNull(row.get(column)));
    }

    private static String blanks(int count) {
        return String.join(", ", Collections.nCopies(count, "?"));
    }

    private static String dayOf(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC).toString();
    }
}
