package waypost.bulk;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import waypost.brand.Brand;
import waypost.claim.Codes;
import waypost.http.Problem;
import waypost.job.Job;
import waypost.job.Order;
import waypost.link.Birth;
import waypost.link.Domain;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.link.Standing;
import waypost.link.Terms;
import waypost.office.Office;
import waypost.sheet.Cells;
import waypost.sheet.Row;
import waypost.shortlink.LinkRequest;
import waypost.shortlink.TermsCheck;

/** Turns the rows of one export into the links that they ask for. */
final class ImportJudge {
    private static final Set<String> STOPPED = Set.of("deactivated", "deleted", "disabled", "inactive");
    private static final int MAX_OLD_HOSTS = 1000;

    private final Office office;
    private final Job job;
    private final Order.Import order;
    private final Brand brand;
    private final TermsCheck termsCheck;
    private final ImportDates dates;
    private final List<String> header;
    private final Map<ImportField, Integer> columns;
    private final Map<String, Domain> domainsByHost = new HashMap<>();
    private final SeenKeys seen = new SeenKeys();

    ImportJudge(Office office, Job job, Intake intake, List<String> header) {
        this.office = office;
        this.job = job;
        this.order = (Order.Import) job.order();
        this.brand = intake.brand;
        this.termsCheck = new TermsCheck(intake.destinations);
        this.dates = new ImportDates(brand.timeZone(), order.dateOrder());
        this.header = header;
        this.columns = ImportField.locate(header);
    }

    /** A row with several codes keeps those that can be served, and reports the others. */
    Planned judge(Row source) {
        ImportRow row = new ImportRow(header, source.cells(), columns);
        if (row.count(ImportField.FORMAT_VERSION).orElse(0L) > LinkExport.FORMAT) {
            throw Problem.invalid(row.label(ImportField.FORMAT_VERSION), "the file is from a later release of Waypost");
        }
        String state = row.text(ImportField.STATE).toLowerCase(Locale.ROOT);
        if (state.equals("blocked")) {
            throw Problem.invalid(row.label(ImportField.STATE), "a blocked link is not imported");
        }
        Terms terms = terms(row, state);
        // Exports hold no passwords, and the link must not be open to all until it has one again.
        Standing standing = Standing.GOOD.withDeactivated(
                STOPPED.contains(state) || row.text(ImportField.HAS_PASSWORD).equalsIgnoreCase("true"));
        Instant createdAt = time(row, ImportField.CREATED_AT).orElse(job.createdAt());
        Long clicks = row.count(ImportField.CLICKS).orElse(null);
        List<String> errors = new ArrayList<>();
        List<LinkKey> keys = keys(row, errors);
        List<Link> links = new ArrayList<>();
        for (LinkKey key : keys) {
            // The old total covers all of the row's codes, so only one may carry it.
            Birth birth = new Birth(
                    job.id() + ":" + source.number(),
                    createdAt,
                    null,
                    job.id(),
                    key.equals(keys.getLast()) ? clicks : null);
            links.add(new Link(key, brand.id(), birth, terms, standing, 1, null));
        }
        return new Planned(
                source.number(), source.cells(), errors.isEmpty() ? null : String.join("; ", errors), null, links);
    }

    private Terms terms(ImportRow row, String state) {
        Instant expiresAt = time(row, ImportField.EXPIRES_AT).orElse(null);
        if (state.equals("expired") && (expiresAt == null || expiresAt.isAfter(job.createdAt()))) {
            expiresAt = job.createdAt();
        }
        LinkRequest routing = row.routing();
        LinkRequest request = new LinkRequest(
                row.text(ImportField.DESTINATION),
                null,
                null,
                row.find(ImportField.SENDER).orElse(null),
                expiresAt,
                null,
                Map.of(),
                row.title(),
                row.tags(),
                routing.redirectStatus(),
                routing.forwardQuery(),
                routing.utm(),
                routing.rules(),
                routing.split(),
                null,
                row.count(ImportField.MAX_CLICKS).orElse(null),
                routing.fallback());
        return termsCheck.check(brand, request, null, null);
    }

    private Optional<Instant> time(ImportRow row, ImportField field) {
        return row.find(field).map(text -> dates.parse(row.label(field), text));
    }

    private List<LinkKey> keys(ImportRow row, List<String> errors) {
        List<LinkKey> keys = new ArrayList<>();
        for (ImportRow.Address address : row.addresses()) {
            Domain domain = order.domain() != null ? order.domain() : domainOf(address.host());
            String code = "code '" + Cells.excerpt(address.code()) + "'";
            try {
                LinkKey key = new LinkKey(domain, Codes.alias(domain, address.code()));
                if (seen.add(key)) {
                    keys.add(key);
                } else if (!keys.contains(key)) {
                    errors.add(code + " is taken by an earlier row");
                }
            } catch (Problem problem) {
                errors.add(code + " cannot be served: " + problem.detail().replaceFirst("^alias: ", ""));
            }
        }
        return keys;
    }

    private Domain domainOf(String host) {
        if (domainsByHost.size() == MAX_OLD_HOSTS && !domainsByHost.containsKey(host)) {
            throw Problem.invalid("domain", "the file has over 1,000 short domains; create the import with a domain");
        }
        return domainsByHost.computeIfAbsent(host, _ -> {
            try {
                return office.ownDomains().require(brand, "domain", host);
            } catch (Problem notTheBrands) {
                return Domain.SHARED;
            }
        });
    }
}
