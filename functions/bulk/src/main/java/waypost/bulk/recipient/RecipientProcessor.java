package waypost.bulk.recipient;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import waypost.bulk.sheet.Cells;
import waypost.bulk.sheet.Columns;
import waypost.bulk.sheet.Row;
import waypost.bulk.sheet.Sheet;
import waypost.bulk.step.Chunk;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.step.RowProcessor;
import waypost.bulk.upload.CodeClaims;
import waypost.bulk.upload.UploadReader;
import waypost.bulk.upload.UploadService;
import waypost.core.campaign.Campaign;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.Finding;
import waypost.management.job.Job;
import waypost.management.job.JobPlan;
import waypost.management.job.JobSpec;
import waypost.management.job.RowResult;
import waypost.management.link.Codes;
import waypost.management.url.ShortUrls;

/** Gives each row of a campaign's file a personal link. */
public final class RecipientProcessor implements RowProcessor.Whole {
    private static final String NO_FREE_CODE = "no free code was found";

    private final UploadService uploads;
    private final CodeClaims claims;
    private final CampaignRepository campaigns;
    private final ShortUrls shortUrls;
    private final long codes;

    public RecipientProcessor(
            UploadService uploads, CodeClaims claims, CampaignRepository campaigns, ShortUrls shortUrls, long codes) {
        this.uploads = uploads;
        this.claims = claims;
        this.campaigns = campaigns;
        this.shortUrls = shortUrls;
        this.codes = codes;
    }

    @Override
    public JobPlan.Layout read(Job job, Consumer<PlannedRow> rows) {
        JobSpec.Recipients spec = (JobSpec.Recipients) job.spec();
        Campaign campaign = campaignOf(job);
        try (UploadReader upload = uploads.open(job)) {
            Sheet sheet = upload.sheet(cells -> RecipientColumns.isHeader(campaign, cells));
            RecipientColumns columns = RecipientColumns.of(campaign, sheet);
            if (columns.destination().isEmpty()) {
                // The brand's hosts, or the blocks, may have changed since the template was written.
                upload.destinations.checkTemplate(
                        upload.brand,
                        "destination",
                        campaign.settings().destination().url());
            }
            String link = shortUrl(campaign, new Code("x".repeat(Codes.GENERATED_LENGTH)));
            Optional<SmsMeter> sms = Optional.ofNullable(spec.message())
                    .map(text -> new SmsMeter(text, link, new Columns(sheet.columns())));
            Map<Finding, Long> findings = new EnumMap<>(Finding.class);
            upload.planRows(sheet, row -> plan(row, columns, campaign, upload), row -> {
                sms.filter(_ -> row.error() == null).ifPresent(meter -> meter.add(row.cells()));
                if (row.destination() != null) {
                    findings.merge(Finding.OWN_DESTINATION, 1L, Long::sum);
                    if (row.destination().hasDotlessHost()) {
                        findings.merge(Finding.DOTLESS_HOST, 1L, Long::sum);
                    }
                }
                rows.accept(row);
            });
            findings.putAll(sheet.findings());
            return new JobPlan.Layout(
                    sheet.columns(),
                    sheet.description(),
                    columns.placeholders(),
                    link.length(),
                    sms.map(SmsMeter::estimate).orElse(null),
                    findings,
                    Map.of(),
                    List.of(),
                    null);
        }
    }

    @Override
    public Done run(Chunk chunk) {
        Job job = chunk.job();
        if (!job.spec().makesLinks()) {
            return RowProcessor.Whole.super.run(chunk);
        }
        Campaign campaign = campaignOf(job);
        RowCodes candidates = new RowCodes(job.seed(), codes);
        List<CodeClaims.Claim> wanted = chunk.rows().stream()
                .filter(row -> row.error() == null)
                .map(row -> claim(job, campaign, row, candidates))
                .toList();
        int created = claims.settle(chunk, wanted);
        Iterator<CodeClaims.Claim> settled = wanted.iterator();
        List<RowResult> results = new ArrayList<>();
        for (PlannedRow row : chunk.rows()) {
            results.add(row.error() == null ? result(row, settled.next(), campaign) : row.result(null, row.error()));
        }
        return new Done(results, created);
    }

    private static PlannedRow plan(Row row, RecipientColumns columns, Campaign campaign, UploadReader upload) {
        if (columns.destination().isPresent()) {
            Destination own = upload.destinations.check(
                    upload.brand,
                    "destination",
                    row.cells().get(columns.destination().getAsInt()));
            return new PlannedRow(row.number(), row.cells(), null, own, List.of());
        }
        Map<String, String> values = values(columns.placeholders(), row.cells());
        values.forEach((name, value) -> {
            if (value.isEmpty()) {
                throw Problem.invalid(name, "the cell is empty");
            } else if (Cells.isFailedFormula(value)) {
                throw Problem.invalid(
                        name, "a spreadsheet has left the error " + Cells.excerpt(value) + " in place of a value");
            }
        });
        upload.destinations.checkFilled("destination", campaign.settings().destination(), values);
        return PlannedRow.of(row.number(), row.cells());
    }

    private static CodeClaims.Claim claim(Job job, Campaign campaign, PlannedRow row, RowCodes candidates) {
        Map<String, String> values = values(job.requirePlan().layout().placeholders(), row.cells());
        LinkSettings settings = LinkSettings.builder()
                .destination(row.destination())
                .campaignId(campaign.id())
                .values(values)
                .build();
        Creation creation = new Creation(job.id() + ":" + row.row(), job.createdAt(), null, job.id(), null);
        Stream<Link> links = candidates
                .of(row.row())
                .map(code -> Link.created(new LinkKey(campaign.domain(), code), job.brandId(), creation, settings));
        return new CodeClaims.Claim(row.row(), links.iterator());
    }

    private RowResult result(PlannedRow row, CodeClaims.Claim claim, Campaign campaign) {
        return claim.won()
                ? row.result(shortUrl(campaign, claim.link().key().code()), null)
                : row.result(null, NO_FREE_CODE);
    }

    private static Map<String, String> values(Map<String, Integer> placeholders, List<String> cells) {
        Map<String, String> values = new TreeMap<>();
        placeholders.forEach((name, column) -> values.put(name, cells.get(column)));
        return values;
    }

    private String shortUrl(Campaign campaign, Code code) {
        return shortUrls.of(new LinkKey(campaign.domain(), code), campaign.sender());
    }

    private Campaign campaignOf(Job job) {
        return campaigns.find(((JobSpec.Recipients) job.spec()).campaignId()).orElseThrow();
    }
}
