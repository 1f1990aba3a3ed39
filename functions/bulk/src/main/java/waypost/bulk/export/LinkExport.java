package waypost.bulk.export;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.bulk.linkfile.LinkColumn;
import waypost.bulk.step.Chunk;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.step.RowProcessor;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Stored;
import waypost.management.access.Grant;
import waypost.management.access.Scope;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.Job;
import waypost.management.job.JobList;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.Manifests;
import waypost.management.job.RowResult;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;

/** Exports a brand's links in a form that imports again. The read step lists their ids, and each chunk fetches its own. */
public final class LinkExport implements RowProcessor.Paged<LinkExport.Position> {
    private static final int SINGLES_PER_PAGE = 1000;

    /**
     * Single links come first, then imports, and then each campaign's jobs. A job is one page.
     *
     * @param campaignId whose jobs are being read; none for the imports
     * @param cursor among the single links, or among those jobs
     * @param nextCampaign a cursor among the brand's campaigns; none after the last
     */
    public record Position(
            @JsonProperty("singlesDone") boolean singlesDone,
            @JsonProperty("campaignId") @Nullable String campaignId,
            @JsonProperty("cursor") @Nullable String cursor,
            @JsonProperty("nextCampaign") @Nullable String nextCampaign)
            implements Stored {
        Position at(String newCursor) {
            return new Position(singlesDone, campaignId, newCursor, nextCampaign);
        }
    }

    private final LinkRepository links;
    private final LinkViews linkViews;
    private final CoveredLinks covered;
    private final CampaignRepository campaigns;
    private final JobRepository jobs;
    private final Manifests manifests;

    public LinkExport(
            LinkRepository links,
            LinkViews linkViews,
            CoveredLinks covered,
            CampaignRepository campaigns,
            JobRepository jobs,
            Manifests manifests) {
        this.links = links;
        this.linkViews = linkViews;
        this.covered = covered;
        this.campaigns = campaigns;
        this.jobs = jobs;
        this.manifests = manifests;
    }

    @Override
    public Class<Position> positionType() {
        return Position.class;
    }

    @Override
    public Position start(Job job) {
        return new Position(false, null, null, null);
    }

    @Override
    public Optional<Position> readPage(Job job, Position from, Consumer<PlannedRow> rows) {
        JobSpec.LinkExport spec = (JobSpec.LinkExport) job.spec();
        Consumer<String> add = linkId -> rows.accept(PlannedRow.of(0, List.of(linkId)));
        String cursor = from.singlesDone() ? readJob(job, spec, from, add) : readSingles(job, spec, from, add);
        return cursor != null ? Optional.of(from.at(cursor)) : nextList(job.brandId(), spec, from);
    }

    @Override
    public JobPlan.Layout layout(Job job, Position last) {
        return JobPlan.Layout.of(LinkColumn.exportHeader(), null);
    }

    @Override
    public Done run(Chunk chunk) {
        List<LinkContext> exported = covered.read(
                        chunk.rows().stream().map(row -> row.cells().getFirst()))
                .filter(link -> !link.link().restrictions().deleted())
                .filter(covered.of(chunk.job()))
                .toList();
        List<RowResult> results = exported.stream()
                .map(link -> new RowResult(0, LinkColumn.exportRow(link, linkViews.withoutWarnings(link)), null, null))
                .toList();
        int personal = (int) exported.stream()
                .map(LinkContext::link)
                .filter(Grant::isPersonal)
                .count();
        return new Done(results, 0, 0, Map.of(), 0, 0, personal);
    }

    private @Nullable String readSingles(Job job, JobSpec.LinkExport spec, Position from, Consumer<String> add) {
        Page<Link> page = links.lists()
                .singlesOf(job.brandId(), spec.from(), spec.to(), new PageRequest(SINGLES_PER_PAGE, from.cursor()));
        Grant grant = job.grantOrWhole();
        Stream<Link> moved = from.cursor() == null && grant.has(Scope.RECIPIENTS)
                ? covered.movedIn(job)
                        .filter(link -> isWithin(spec, link.creation().at()))
                : Stream.empty();
        Stream.concat(page.items().stream(), moved)
                .filter(link -> spec.campaignId() == null
                        || spec.campaignId().equals(link.settings().campaignId()))
                .filter(link -> grant.coversFolder(link.settings().folder())
                        || (link.settings().folder() == null && link.settings().campaignId() != null))
                .forEach(link -> add.accept(link.key().id()));
        return page.nextCursor();
    }

    /** A campaign job's links all date from the job, so a range of dates spares the manifests of the others. */
    private @Nullable String readJob(Job export, JobSpec.LinkExport spec, Position from, Consumer<String> add) {
        if (from.campaignId() != null
                && !(export.grantOrWhole().has(Scope.RECIPIENTS)
                        && covered.campaignsOf(export).test(from.campaignId()))) {
            return null;
        }
        JobList list =
                from.campaignId() == null ? JobList.imports(export.brandId()) : JobList.ofCampaign(from.campaignId());
        Page<Job> page = jobs.oldestFirst(list, new PageRequest(1, from.cursor()));
        page.items().stream()
                .filter(job -> job.spec() instanceof JobSpec.Import || isWithin(spec, job.createdAt()))
                .flatMap(job -> manifests.entries(job.brandId(), job.id()))
                .filter(entry -> isWithin(spec, entry.createdAt()))
                .forEach(entry -> add.accept(entry.linkId()));
        return page.nextCursor();
    }

    private Optional<Position> nextList(String brandId, JobSpec.LinkExport spec, Position done) {
        if (!done.singlesDone()) {
            return Optional.of(new Position(true, spec.campaignId(), null, null));
        }
        if (done.campaignId() != null && done.nextCampaign() == null) {
            return Optional.empty();
        }
        Page<Campaign> page = campaigns.oldestFirst(brandId, new PageRequest(1, done.nextCampaign()));
        return page.items().stream()
                .findFirst()
                .map(campaign -> new Position(true, campaign.id(), null, page.nextCursor()));
    }

    private static boolean isWithin(JobSpec.LinkExport spec, Instant time) {
        return (spec.from() == null || !time.isBefore(spec.from())) && (spec.to() == null || time.isBefore(spec.to()));
    }
}
