package waypost.manage.job;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.storage.Query;
import waypost.management.access.Access;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.brand.Brand;
import waypost.management.job.Job;
import waypost.management.job.JobSpec;
import waypost.management.job.JobView;
import waypost.management.office.Office;

/** Imports and exports. Each is a job, so {@code /v1/jobs/ID} starts, shows and cancels it. */
final class ImportExportRoutes {
    private static final Duration DEFAULT_CLICK_RANGE = Duration.ofDays(30);

    public record ImportRequest(
            @JsonPropertyDescription(
                    "A verified domain for every link; else each stays on its own domain if the brand has it, or goes to the shared one")
            @Nullable
            String domain,

            @JsonPropertyDescription("Report every error and make no link") @Nullable
            Boolean dryRun,

            @JsonPropertyDescription("How to read a date such as 01/02/2026")
            JobSpec.@Nullable DateOrder dateOrder,

            @JsonPropertyDescription("Only for text that is not UTF-8, UTF-16 or Windows-1252") @Nullable
            String encoding,

            @JsonPropertyDescription("Only for a workbook with rows on several sheets") @Nullable
            String sheet) {}

    public enum ExportType {
        LINKS,
        CLICKS,
        TAPPED,
        UNTAPPED
    }

    public record ExportRequest(
            @JsonPropertyDescription("links by default") @Nullable
            ExportType type,

            @JsonPropertyDescription("Required for tapped and untapped") @Nullable
            String campaignId,

            @JsonPropertyDescription("For tapped and untapped: only this job's rows") @Nullable
            String jobId,

            @JsonPropertyDescription("For links and clicks; clicks default to the 30 days before 'to'") @Nullable
            Instant from,

            @JsonPropertyDescription("Exclusive") @Nullable Instant to) {}

    private final Office office;
    private final JobService desk;

    ImportExportRoutes(Office office, JobService desk) {
        this.office = office;
        this.desk = desk;
    }

    void addTo(Router router) {
        router.add(
                Operation.post(
                                "/v1/imports",
                                "createImport",
                                "Create a job for another shortener's export",
                                Access.EDITOR)
                        .takes(ImportRequest.class)
                        .idempotent()
                        .gives(201, JobView.class),
                call -> desk.create(call, importOrder(call.brand(), call.body(ImportRequest.class))));
        router.add(
                Operation.post("/v1/exports", "createExport", "Export links, clicks, or who tapped", Access.EDITOR)
                        .takes(ExportRequest.class)
                        .idempotent()
                        .gives(201, JobView.class),
                call -> desk.create(call, exportOrder(call.brand(), call.body(ExportRequest.class))));
        addReads(router, "Import", Job::imports, spec -> spec instanceof JobSpec.Import);
        addReads(router, "Export", Job::exports, spec -> !(spec instanceof JobSpec.FromFile));
    }

    private void addReads(Router router, String title, Function<String, Query> list, Predicate<JobSpec> isOne) {
        String noun = title.toLowerCase(Locale.ROOT);
        router.add(
                Operation.get(
                                "/v1/" + noun + "s",
                                "list" + title + "s",
                                "List the brand's " + noun + "s, newest first",
                                Access.VIEWER)
                        .lists(JobView.class),
                call -> desk.list(call, list.apply(call.brand().id())));
        router.add(
                Operation.get(
                                "/v1/" + noun + "s/{id}",
                                "get" + title,
                                "Show an " + noun + "'s progress and result",
                                Access.VIEWER)
                        .gives(200, JobView.class),
                call -> desk.reply(
                        call,
                        desk.find(call.brand(), call.path("id"))
                                .filter(job -> isOne.test(job.spec()))
                                .orElseThrow(() -> Problem.notFound(noun))));
    }

    private JobSpec importOrder(Brand brand, ImportRequest request) {
        return new JobSpec.Import(
                request.domain() == null ? null : office.ownDomains().require(brand, "domain", request.domain()),
                Objects.equals(request.dryRun(), true),
                request.dateOrder(),
                JobService.encoding(request.encoding()),
                JobService.sheet(request.sheet()));
    }

    private JobSpec exportOrder(Brand brand, ExportRequest request) {
        ExportType type = requireNonNullElse(request.type(), ExportType.LINKS);
        if (request.campaignId() != null
                && office.campaigns().find(brand, request.campaignId()).isEmpty()) {
            throw Problem.notFound("campaign");
        } else if (type == ExportType.TAPPED || type == ExportType.UNTAPPED) {
            return tapOrder(brand, request, type == ExportType.TAPPED);
        } else if (request.jobId() != null) {
            throw Problem.invalid("jobId", "this is only for the types tapped and untapped");
        }
        Instant to = requireNonNullElse(request.to(), office.clock().instant());
        if (request.from() != null && !request.from().isBefore(to)) {
            throw Problem.invalid("from", "this must come before 'to', or before now");
        }
        return type == ExportType.LINKS
                ? new JobSpec.LinkExport(request.campaignId(), request.from(), request.to())
                : new JobSpec.ClickExport(
                        request.campaignId(), requireNonNullElse(request.from(), to.minus(DEFAULT_CLICK_RANGE)), to);
    }

    private JobSpec tapOrder(Brand brand, ExportRequest request, boolean tapped) {
        String campaignId = request.campaignId();
        if (campaignId == null) {
            throw Problem.invalid("campaignId", "this is required to export who tapped");
        } else if (request.from() != null || request.to() != null) {
            throw Problem.invalid(
                    request.from() != null ? "from" : "to",
                    "who tapped covers the campaign's whole life; leave this out");
        } else if (request.jobId() != null
                && desk.find(brand, request.jobId())
                        .filter(job -> campaignId.equals(job.spec().campaignId()))
                        .isEmpty()) {
            throw Problem.notFound("job in this campaign");
        }
        return new JobSpec.TapExport(campaignId, request.jobId(), tapped);
    }
}
