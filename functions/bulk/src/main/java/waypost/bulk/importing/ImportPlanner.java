package waypost.bulk.importing;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import waypost.bulk.linkfile.FileDates;
import waypost.bulk.linkfile.ImportCell;
import waypost.bulk.linkfile.ImportRow;
import waypost.bulk.linkfile.LinkColumn;
import waypost.bulk.linkfile.LinkRequestBuilder;
import waypost.bulk.sheet.Row;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.upload.UploadReader;
import waypost.core.http.Destination;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.stop.Restrictions;
import waypost.management.brand.Brand;
import waypost.management.job.Finding;
import waypost.management.job.Job;
import waypost.management.link.Folders;
import waypost.management.link.FormerSenders;
import waypost.management.link.LinkSettingsCheck;

/** Turns the rows of one export into the links that they ask for. */
final class ImportPlanner {
    private final Job job;
    private final Brand brand;
    private final LinkSettingsCheck settingsCheck;
    private final ImportHeader header;
    private final FileDates dates;
    private final ImportKeys keys;
    private final SeenKeys externalIds = new SeenKeys();
    private final Map<Finding, Long> findings = new EnumMap<>(Finding.class);

    ImportPlanner(Job job, UploadReader upload, ImportHeader header, FileDates dates, ImportKeys keys) {
        this.job = job;
        this.brand = upload.brand;
        this.settingsCheck = new LinkSettingsCheck(upload.destinations);
        this.header = header;
        this.dates = dates;
        this.keys = keys;
    }

    /** A row with several codes keeps those that can be served, and reports the others. */
    PlannedRow plan(Row source) {
        ImportRow row = new ImportRow(header.names(), source.cells(), header.positions(), dates.forRow(source.cells()));
        ImportCell format = row.cell(LinkColumn.FORMAT_VERSION);
        if (requireNonNullElse(format.count(), 0L) > LinkColumn.FORMAT) {
            throw format.invalid("the file is from a later release of Waypost");
        }
        RowState state = RowState.of(row);
        RowAddresses addresses = new RowAddresses(row);
        LinkSettings settings = FormerSenders.keep(settings(row, state), null, addresses.senders());
        Instant createdAt = requireNonNullElse(row.cell(LinkColumn.CREATED_AT).time(), job.createdAt());
        Long clicks = row.cell(LinkColumn.EARLIER_CLICKS).count();
        List<String> errors = new ArrayList<>();
        Set<Finding> found = EnumSet.noneOf(Finding.class);
        List<LinkKey> wanted = keys.of(addresses, errors, found);
        List<Link> links = new ArrayList<>();
        for (int i = 0; i < wanted.size(); i++) {
            // The old total and the external id are the whole row's, so only one of its links may carry them.
            boolean last = i == wanted.size() - 1;
            boolean withId = last && settings.externalId() != null && externalIds.add(settings.externalId());
            links.add(new Link(
                    wanted.get(i),
                    brand.id(),
                    new Creation(job.id() + ":" + source.number(), createdAt, null, job.id(), last ? clicks : null),
                    withId ? settings : settings.withoutExternalId(),
                    Restrictions.NONE.withDeactivated(state.stopped()),
                    1,
                    null));
        }
        if (!links.isEmpty()) {
            found.addAll(findingsOf(addresses, state, settings, clicks));
        }
        found.forEach(finding -> findings.merge(finding, 1L, Long::sum));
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

    private List<Finding> findingsOf(
            RowAddresses addresses, RowState state, LinkSettings settings, @Nullable Long clicks) {
        Instant expiresAt = settings.expiresAt();
        // Waypost's export has only the clicks from before an earlier move.
        boolean mayHaveClicks = clicks == null || clicks > 0 || addresses.row().isFromWaypost();
        return Map.of(
                        Finding.PASSWORD_MISSING,
                        state.hadPassword(),
                        Finding.DOTLESS_HOST,
                        settings.destinations().anyMatch(Destination::hasDotlessHost),
                        Finding.PAST_EXPIRY,
                        !state.expired() && expiresAt != null && !expiresAt.isAfter(job.createdAt()),
                        Finding.CAP_RESTARTED,
                        !state.expired() && settings.maxClicks() != null && mayHaveClicks,
                        Finding.CAMPAIGN_DROPPED,
                        addresses.row().cell(LinkColumn.CAMPAIGN_ID).find().isPresent(),
                        Finding.SHORT_LINK_DIFFERS,
                        addresses.shortLinkDiffers())
                .entrySet()
                .stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .toList();
    }

    private LinkSettings settings(ImportRow row, RowState state) {
        LinkRequestBuilder request = LinkColumn.request(row::cell)
                .folder(Folders.forNew(
                        job.grantOrWhole(), row.cell(LinkColumn.FOLDER).textOrNull()));
        if (state.expired()) {
            Instant expiresAt = row.cell(LinkColumn.EXPIRES_AT).time();
            if (expiresAt == null || expiresAt.isAfter(job.createdAt())) {
                request.expiresAt(job.createdAt());
            }
        }
        return settingsCheck.check(brand, request.build(), null, null);
    }
}
