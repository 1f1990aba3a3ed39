package waypost.housekeeping.report;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.clicks.warehouse.RateCounts;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.Shares;
import waypost.core.storage.Tokens;
import waypost.core.storage.Warehouse;
import waypost.housekeeping.sql.SqlScript;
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
        List<String> read = jobs.subList(0, Math.min(jobs.size(), RecipientLister.MAX_JOBS));
        boolean partial = !complete || jobs.size() > read.size();
        return sql(asked, campaign, sends, read).read(warehouse, rows -> {
            rows.forEach(row -> sums.add(parse(row, sends)));
            return sums.result(partial);
        });
    }

    private static SqlScript sql(RateCounts.Arguments asked, Campaign campaign, List<String> sends, List<String> jobs) {
        return SqlScript.of(
                "report/rates",
                Map.of(
                        "firstDay", LocalDate.ofInstant(asked.from(), ZoneOffset.UTC),
                        "lastDay", LocalDate.ofInstant(asked.to().minusMillis(1), ZoneOffset.UTC),
                        "fromMillis", asked.from().toEpochMilli(),
                        "toMillis", asked.to().toEpochMilli(),
                        "brand", campaign.brandId(),
                        "manifests", new SqlScript(Manifests.ofJobs(MANIFEST, campaign.brandId(), jobs)),
                        "sends", SqlScript.join(", ", sends.stream()),
                        "own", sends.indexOf(campaign.id()) + 1,
                        "digits", Tokens.BASE62,
                        "share", new SqlScript(share(campaign.firstSplit()))));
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

    private static RateSums.Line parse(SqlScript.Row row, List<String> sends) {
        return new RateSums.Line(
                sends.get((int) row.number("send") - 1),
                textOrNull(row, "single_link"),
                textOrNull(row, "segment"),
                textOrNull(row, "label"),
                textOrNull(row, "share") == null ? null : row.number("share"),
                new RateCounts.Send(
                        new RateCounts.Count(row.number("recipients"), row.number("tapped"), row.number("clicks")),
                        row.number("newcomers"),
                        row.number("added")));
    }

    private static @Nullable String textOrNull(SqlScript.Row row, String column) {
        String text = row.find(column);
        return text == null || text.isEmpty() ? null : text;
    }
}
