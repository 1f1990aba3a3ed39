package waypost.bulk;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import waypost.campaign.Campaign;
import waypost.claim.Codes;
import waypost.http.Problem;
import waypost.job.Job;
import waypost.job.Order;
import waypost.job.Outcome;
import waypost.job.Plan;
import waypost.link.Birth;
import waypost.link.Code;
import waypost.link.Destination;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.link.Terms;
import waypost.office.Office;
import waypost.sheet.Cells;
import waypost.sheet.Row;
import waypost.sheet.Sheet;

/** Gives each row of a campaign's file a personal link. */
final class RecipientWork implements Work {
    private static final String NO_FREE_CODE = "no free code was found";

    private final Office office;
    private final Claims claims;
    private final long codes;

    RecipientWork(Office office, Claims claims, long codes) {
        this.office = office;
        this.claims = claims;
        this.codes = codes;
    }

    @Override
    public Plan.Layout read(Job job, Consumer<Planned> rows) {
        Order.Recipients order = (Order.Recipients) job.order();
        Campaign campaign = campaignOf(job);
        try (Intake intake = new Intake(office, job)) {
            Sheet sheet = intake.sheet(cells -> RecipientColumns.isHeader(campaign, cells));
            RecipientColumns columns = RecipientColumns.of(campaign, sheet);
            if (columns.destination().isEmpty()) {
                // The brand's hosts, or the blocks, may have changed since the template was written.
                intake.destinations.checkTemplate(
                        intake.brand,
                        "destination",
                        campaign.plan().destination().url());
            }
            String link = shortUrl(campaign, new Code("x".repeat(Codes.GENERATED_LENGTH)));
            Optional<SmsMeter> sms = Optional.ofNullable(order.message())
                    .map(text -> new SmsMeter(text, link, new Columns(sheet.columns())));
            intake.judge(sheet, row -> judge(row, columns, campaign, intake), row -> {
                sms.filter(_ -> row.error() == null).ifPresent(meter -> meter.add(row.cells()));
                rows.accept(row);
            });
            return new Plan.Layout(
                    sheet.columns(),
                    sheet.description(),
                    columns.placeholders(),
                    link.length(),
                    sms.map(SmsMeter::estimate).orElse(null));
        }
    }

    @Override
    public Done run(Chunk chunk) {
        Job job = chunk.job();
        if (!job.order().makesLinks()) {
            return Work.super.run(chunk);
        }
        Campaign campaign = campaignOf(job);
        RowCodes candidates = new RowCodes(job.seed(), codes);
        List<Claims.Claim> wanted = chunk.rows().stream()
                .filter(row -> row.error() == null)
                .map(row -> claim(job, campaign, row, candidates))
                .toList();
        int created = claims.settle(chunk, wanted);
        Iterator<Claims.Claim> settled = wanted.iterator();
        List<Outcome> outcomes = new ArrayList<>();
        for (Planned row : chunk.rows()) {
            outcomes.add(row.error() == null ? outcome(row, settled.next(), campaign) : row.outcome(null, row.error()));
        }
        return new Done(outcomes, created);
    }

    private static Planned judge(Row row, RecipientColumns columns, Campaign campaign, Intake intake) {
        if (columns.destination().isPresent()) {
            Destination own = intake.destinations.check(
                    intake.brand,
                    "destination",
                    row.cells().get(columns.destination().getAsInt()));
            return new Planned(row.number(), row.cells(), null, own, List.of());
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
        intake.destinations.checkFilled("destination", campaign.plan().destination(), values);
        return Planned.of(row.number(), row.cells());
    }

    private static Claims.Claim claim(Job job, Campaign campaign, Planned row, RowCodes candidates) {
        Map<String, String> values = values(job.requirePlan().layout().placeholders(), row.cells());
        Terms terms =
                new Terms(row.destination(), campaign.id(), values, null, null, null, List.of(), null, null, null);
        Birth birth = new Birth(job.id() + ":" + row.row(), job.createdAt(), null, job.id(), null);
        Stream<Link> links = candidates
                .of(row.row())
                .map(code -> Link.born(new LinkKey(campaign.domain(), code), job.brandId(), birth, terms));
        return new Claims.Claim(row.row(), links.iterator());
    }

    private Outcome outcome(Planned row, Claims.Claim claim, Campaign campaign) {
        return claim.won()
                ? row.outcome(shortUrl(campaign, claim.link().key().code()), null)
                : row.outcome(null, NO_FREE_CODE);
    }

    private static Map<String, String> values(Map<String, Integer> placeholders, List<String> cells) {
        Map<String, String> values = new TreeMap<>();
        placeholders.forEach((name, column) -> values.put(name, cells.get(column)));
        return values;
    }

    private String shortUrl(Campaign campaign, Code code) {
        return office.shortUrls().of(new LinkKey(campaign.domain(), code), campaign.sender());
    }

    private Campaign campaignOf(Job job) {
        return office.campaigns()
                .find(((Order.Recipients) job.order()).campaignId())
                .orElseThrow();
    }
}
