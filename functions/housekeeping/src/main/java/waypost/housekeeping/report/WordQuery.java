package waypost.housekeeping.report;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.campaign.Campaign;
import waypost.core.domain.Domain;
import waypost.core.http.Percent;
import waypost.core.storage.Warehouse;
import waypost.housekeeping.snapshot.Snapshots;
import waypost.housekeeping.sql.SqlScript;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.Job;
import waypost.management.job.JobList;
import waypost.management.job.JobRepository;
import waypost.management.job.Manifests;
import waypost.management.search.WordQuestion;
import waypost.management.text.SearchText;
import waypost.management.url.ShortUrls;

/** Finds the candidates of a large brand's word search, in one query of that brand's files. */
public final class WordQuery {
    private static final String COLUMNS = "link_id, job_id, campaign_id, created_at, domain, sender, code, destination,"
            + " placeholder_values, title, tags, external_id";

    private final Snapshots snapshots;
    private final CampaignRepository campaigns;
    private final JobRepository jobs;
    private final ShortUrls shortUrls;
    private final Warehouse warehouse;
    private final Clock clock;

    public WordQuery(
            Snapshots snapshots,
            CampaignRepository campaigns,
            JobRepository jobs,
            ShortUrls shortUrls,
            Warehouse warehouse,
            Clock clock) {
        this.snapshots = snapshots;
        this.campaigns = campaigns;
        this.jobs = jobs;
        this.shortUrls = shortUrls;
        this.warehouse = warehouse;
        this.clock = clock;
    }

    /** There is no answer until the snapshot has caught up, since a link that it lacked would seem not to exist. */
    public Optional<QuestionRunner.Result> run(WordQuestion question) {
        Instant start = clock.instant();
        return snapshots
                .catchUp(question.brandId())
                .filter(upTo -> !upTo.isBefore(start))
                .map(_ -> script(question)
                        .read(
                                warehouse,
                                rows -> rows.map(row -> row.text("place")).toList()))
                .map(places -> new QuestionRunner.Result(new WordQuestion.Candidates(places), true));
    }

    private SqlScript script(WordQuestion question) {
        List<String> imports = jobs.all(JobList.imports(question.brandId()))
                .filter(job -> job.spec().makesLinks())
                .map(Job::id)
                .toList();
        Map<String, String> inherited =
                campaigns.allOf(question.brandId()).collect(Collectors.toMap(Campaign::id, WordQuery::inheritedText));
        Stream<SqlScript> matches =
                WordPatterns.piecesOf(question.words()).stream().map(piece -> condition(piece, inherited));
        return SqlScript.of(
                "report/words",
                Map.of(
                        "origin", shortUrls.originOf(""),
                        "sharedHost", shortUrls.hostOf(Domain.SHARED),
                        "columns", new SqlScript(COLUMNS),
                        "brand", question.brandId(),
                        "imports",
                                new SqlScript(Manifests.ofJobs(
                                        "SELECT " + COLUMNS + " FROM job_manifest", question.brandId(), imports)),
                        "matches", SqlScript.join(" AND ", Stream.concat(Stream.of(true), matches)),
                        "after", requireNonNullElse(question.after(), "2"),
                        "limit", WordQuestion.MAX_CANDIDATES));
    }

    /** A campaign's link may have the piece from its campaign. */
    private static SqlScript condition(String piece, Map<String, String> inherited) {
        Stream<String> campaignIds = inherited.entrySet().stream()
                .filter(campaign -> campaign.getValue().contains(piece))
                .map(Map.Entry::getKey);
        return SqlScript.fill(
                "(regexp_like(searched, ${pattern}) OR campaign_id IN (${campaigns}))",
                Map.of(
                        "pattern", WordPatterns.of(piece),
                        "campaigns", SqlScript.join(", ", Stream.concat(Stream.of("none"), campaignIds))));
    }

    private static String inheritedText(Campaign campaign) {
        return SearchText.of(Stream.concat(
                        Stream.ofNullable(campaign.sender()),
                        campaign.settings().templates().map(template -> Percent.decode(template.url())))
                .collect(Collectors.joining(" ")));
    }
}
