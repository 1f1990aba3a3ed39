package waypost.bulk.importing;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import waypost.bulk.linkfile.ImportCell;
import waypost.bulk.linkfile.ImportDates;
import waypost.bulk.linkfile.LinkColumn;
import waypost.bulk.sheet.Cells;
import waypost.bulk.sheet.Row;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.upload.UploadReader;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.stop.Restrictions;
import waypost.management.brand.Brand;
import waypost.management.domain.VerifiedDomains;
import waypost.management.job.Finding;
import waypost.management.job.Job;
import waypost.management.job.JobSpec;
import waypost.management.link.Codes;
import waypost.management.link.FormerSenders;
import waypost.management.link.LinkRequest;
import waypost.management.link.LinkSettingsCheck;

/** Turns the rows of one export into the links that they ask for. */
final class ImportPlanner {
    private static final Set<String> STOPPED = Set.of("deactivated", "stopped", "deleted", "disabled", "inactive");

    /** Any other text may mean yes, such as WAHR from a German spreadsheet, and a protected link must not arrive open. */
    private static final Set<String> NO = Set.of("", "false", "no", "0", "falsch", "faux", "falso");

    private static final int MAX_OLD_HOSTS = 1000;

    private final VerifiedDomains verifiedDomains;
    private final Job job;
    private final JobSpec.Import spec;
    private final Brand brand;
    private final LinkSettingsCheck settingsCheck;
    private final ImportDates dates;
    private final List<String> header;
    private final Map<LinkColumn, Integer> positions;
    private final Map<String, Domain> domainsByHost = new HashMap<>();
    private final SeenKeys seen = new SeenKeys();
    private final Set<String> replacedHosts = new HashSet<>();
    private final Map<Finding, Long> findings = new EnumMap<>(Finding.class);

    ImportPlanner(
            VerifiedDomains verifiedDomains,
            Job job,
            UploadReader upload,
            List<String> header,
            Map<LinkColumn, Integer> positions) {
        this.verifiedDomains = verifiedDomains;
        this.job = job;
        this.spec = (JobSpec.Import) job.spec();
        this.brand = upload.brand;
        this.settingsCheck = new LinkSettingsCheck(upload.destinations);
        this.dates = new ImportDates(brand.timeZone(), spec.dateOrder());
        this.header = header;
        this.positions = positions;
    }

    /** A row with several codes keeps those that can be served, and reports the others. */
    PlannedRow plan(Row source) {
        ImportRow row = new ImportRow(header, source.cells(), positions, dates);
        ImportCell format = row.cell(LinkColumn.FORMAT_VERSION);
        if (requireNonNullElse(format.count(), 0L) > LinkColumn.FORMAT) {
            throw format.invalid("the file is from a later release of Waypost");
        }
        String state = row.cell(LinkColumn.STATE).text().toLowerCase(Locale.ROOT);
        if (state.equals("blocked")) {
            throw row.cell(LinkColumn.STATE).invalid("a blocked link is not imported");
        }
        LinkSettings settings = settings(row, state);
        // Exports hold no passwords, and the link must not be open to all until it has one again.
        boolean hadPassword =
                !NO.contains(row.cell(LinkColumn.HAS_PASSWORD).text().toLowerCase(Locale.ROOT));
        Restrictions restrictions = Restrictions.NONE.withDeactivated(STOPPED.contains(state) || hadPassword);
        Instant createdAt = requireNonNullElse(row.cell(LinkColumn.CREATED_AT).time(), job.createdAt());
        Long clicks = row.cell(LinkColumn.EARLIER_CLICKS).count();
        List<String> errors = new ArrayList<>();
        List<LinkKey> keys = keys(row, errors);
        List<Link> links = new ArrayList<>();
        for (LinkKey key : keys) {
            // The old total covers all of the row's codes, so only one may carry it.
            Creation creation = new Creation(
                    job.id() + ":" + source.number(),
                    createdAt,
                    null,
                    job.id(),
                    key.equals(keys.getLast()) ? clicks : null);
            links.add(new Link(key, brand.id(), creation, settings, restrictions, 1, null));
        }
        if (!links.isEmpty()) {
            count(Finding.PASSWORD_MISSING, hadPassword);
            count(Finding.DOTLESS_HOST, settings.destinations().anyMatch(Destination::hasDotlessHost));
            count(
                    Finding.DOMAIN_REPLACED,
                    !replacedHosts.isEmpty()
                            && row.addresses().stream().anyMatch(address -> replacedHosts.contains(address.host())));
            count(
                    Finding.PAST_EXPIRY,
                    !state.equals("expired")
                            && settings.expiresAt() != null
                            && !settings.expiresAt().isAfter(job.createdAt()));
            count(
                    Finding.CAMPAIGN_DROPPED,
                    row.cell(LinkColumn.CAMPAIGN_ID).find().isPresent());
            count(
                    Finding.EXTERNAL_ID_DROPPED,
                    row.cell(LinkColumn.EXTERNAL_ID).find().isPresent());
        }
        return new PlannedRow(
                source.number(),
                source.cells(),
                errors.isEmpty() ? null : String.join("; ", errors),
                null,
                links,
                null);
    }

    /** Of the rows planned so far. */
    Map<Finding, Long> findings() {
        return findings;
    }

    private void count(Finding finding, boolean found) {
        if (found) {
            findings.merge(finding, 1L, Long::sum);
        }
    }

    private LinkSettings settings(ImportRow row, String state) {
        LinkRequest.Builder request = LinkColumn.request(row::cell).externalId(null);
        if (state.equals("expired")) {
            Instant expiresAt = row.cell(LinkColumn.EXPIRES_AT).time();
            if (expiresAt == null || expiresAt.isAfter(job.createdAt())) {
                request.expiresAt(job.createdAt());
            }
        }
        return FormerSenders.keep(settingsCheck.check(brand, request.build(), null, null), null, row.senders());
    }

    private List<LinkKey> keys(ImportRow row, List<String> errors) {
        List<LinkKey> keys = new ArrayList<>();
        for (ImportRow.Address address : row.addresses()) {
            Domain domain = spec.domain() != null ? spec.domain() : domainOf(address.host());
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
                return verifiedDomains.require(brand, "domain", host);
            } catch (Problem notTheBrands) {
                if (!host.isEmpty()) {
                    replacedHosts.add(host);
                }
                return Domain.SHARED;
            }
        });
    }
}
