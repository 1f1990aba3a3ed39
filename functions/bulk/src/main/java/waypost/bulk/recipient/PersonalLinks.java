package waypost.bulk.recipient;

import static java.util.Objects.requireNonNull;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.bulk.step.Chunk;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.step.RowProcessor;
import waypost.bulk.upload.Claim;
import waypost.bulk.upload.CodeClaims;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.Shares;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.link.Recipient;
import waypost.management.abuse.Rescreening;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.Finding;
import waypost.management.job.Fingerprint;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.JobPlan;
import waypost.management.job.JobSpec;
import waypost.management.job.RowResult;
import waypost.management.link.Codes;
import waypost.management.link.LinkRepository;
import waypost.management.url.ShortUrls;

/** Gives each row of a chunk its personal link: a new one, or the one that its key has. A dry run only looks. */
public final class PersonalLinks {
    private static final String NO_FREE_CODE = "no free code was found";

    private final CodeClaims claims;
    private final CampaignRepository campaigns;
    private final LinkRepository links;
    private final Rescreening rescreening;
    private final JobFiles files;
    private final ShortUrls shortUrls;
    private final long codes;

    public PersonalLinks(
            CodeClaims claims,
            CampaignRepository campaigns,
            LinkRepository links,
            Rescreening rescreening,
            JobFiles files,
            ShortUrls shortUrls,
            long codes) {
        this.claims = claims;
        this.campaigns = campaigns;
        this.links = links;
        this.rescreening = rescreening;
        this.files = files;
        this.shortUrls = shortUrls;
        this.codes = codes;
    }

    public Campaign campaignOf(Job job) {
        return campaigns.find(((JobSpec.ForCampaign) job.spec()).campaignId()).orElseThrow();
    }

    /** As long as each of the campaign's links. */
    public String typicalUrl(Campaign campaign) {
        return shortUrls.of(
                new LinkKey(campaign.domain(), new Code("x".repeat(Codes.GENERATED_LENGTH))), campaign.sender());
    }

    public RowProcessor.Done settle(Chunk chunk) {
        Job job = chunk.job();
        Campaign campaign = campaignOf(job);
        JobPlan.People people = job.requirePlan().layout().peopleOrNone();
        RowCodes candidates =
                new RowCodes(people.key() == null ? job.seed() : requireNonNull(campaign.keySeed()), codes);
        List<Claim> wanted = chunk.rows().stream()
                .filter(row -> row.error() == null)
                .map(row -> claim(job, campaign, row, candidates))
                .toList();

        boolean mayReuse = people.key() != null && people.mayReuse();
        int created = 0;
        if (job.spec().makesLinks()) {
            created = claims.settle(chunk, wanted, mayReuse);
            indexOwnRoutes(wanted);
        } else if (mayReuse) {
            claims.findHolders(wanted);
        }
        if (!job.spec().makesLinks() && chunk.number() == 0) {
            files.writeSample(job, Sample.of(chunk, campaign, wanted));
        }

        Iterator<Claim> settled = wanted.iterator();
        List<RowResult> results = new ArrayList<>();
        Map<Finding, Long> findings = new EnumMap<>(Finding.class);
        int reused = 0;
        for (PlannedRow row : chunk.rows()) {
            if (row.error() != null) {
                results.add(row.result(null, row.error()));
                continue;
            }
            Claim claim = settled.next();
            Reuse reuse = Reuse.of(claim, row);
            reuse.findings().forEach(finding -> findings.merge(finding, 1L, Long::sum));
            reused += claim.reused() || (!job.spec().makesLinks() && row.repeatsKey()) ? 1 : 0;
            results.add(result(job, campaign, row, claim, reuse.warning()));
        }
        return new RowProcessor.Done(results, created, reused, findings);
    }

    /** A reminder's link may carry over rules, a split or a fallback of its own, which no manifest holds. */
    private void indexOwnRoutes(List<Claim> settled) {
        List<Link> routed = settled.stream()
                .filter(Claim::won)
                .map(Claim::link)
                .filter(link -> link.settings().routing() != null)
                .toList();
        if (!routed.isEmpty()) {
            links.indexRoutes(routed);
            rescreening.ofRoutedLinks(routed);
        }
    }

    private RowResult result(Job job, Campaign campaign, PlannedRow row, Claim claim, @Nullable String warning) {
        boolean real = job.spec().makesLinks();
        if (real && !claim.won() && !claim.reused()) {
            return row.result(null, NO_FREE_CODE);
        }
        Link link = claim.holderOrCandidate();
        String sender = link.settings().sender() != null ? link.settings().sender() : campaign.sender();
        return new RowResult(
                row.row(),
                row.cells(),
                real ? shortUrls.of(link.key(), sender) : null,
                null,
                variantAsMade(link, campaign),
                warning,
                link.creation().recipientOrUnknown().firstLinkId());
    }

    /** Reports count a link there, even once it has been given a destination of its own. */
    private static @Nullable String variantAsMade(Link link, Campaign campaign) {
        String stored = link.creation().recipientOrUnknown().variant();
        return stored != null || campaign.firstSplit() == null
                ? stored
                : link.variantIn(campaign).orElse(Shares.NO_VARIANT);
    }

    private static Claim claim(Job job, Campaign campaign, PlannedRow row, RowCodes candidates) {
        JobPlan.Layout layout = job.requirePlan().layout();
        JobPlan.People people = layout.peopleOrNone();
        PlannedRow.Person person = row.personOrUnknown();
        LinkSettings settings = person.settings() != null ? person.settings() : settingsOf(campaign.id(), layout, row);
        String key = people.key() == null
                ? null
                : candidates.digest(Keys.of(row.cells().get(people.key())));
        Map<String, String> segments =
                people.segments().isEmpty() ? person.segments() : segmentsOf(layout, row.cells());
        Integer segmentsHash =
                key == null || segments.isEmpty() ? null : Long.hashCode(Fingerprint.of(segments.toString()));
        Recipient recipient = new Recipient(
                key, person.variant(), person.firstLinkId(), segmentsHash, key == null ? null : hashOf(settings));
        Creation creation = new Creation(
                job.id() + ":" + row.row(),
                job.createdAt(),
                null,
                job.id(),
                null,
                recipient.equals(Recipient.UNKNOWN) ? null : recipient);
        Stream<Link> links = (key == null ? candidates.of(row.row()) : candidates.ofDigest(key))
                .map(code -> Link.created(new LinkKey(campaign.domain(), code), job.brandId(), creation, settings));
        return new Claim(row.row(), links.iterator(), segments, row.repeatsKey());
    }

    /** What a row of a file asks for. */
    public static LinkSettings settingsOf(String campaignId, JobPlan.Layout layout, PlannedRow row) {
        return LinkSettings.builder()
                .destination(row.destination())
                .campaignId(campaignId)
                .values(RecipientColumns.cellsOf(layout.placeholders(), row.cells()))
                .build();
    }

    /** Links store it, so it is fixed. */
    public static int hashOf(LinkSettings asked) {
        return Long.hashCode(Fingerprint.of(asked.destination() + " " + new TreeMap<>(asked.values())));
    }

    public static Map<String, String> segmentsOf(JobPlan.Layout layout, List<String> cells) {
        Map<String, String> segments =
                RecipientColumns.cellsOf(layout.peopleOrNone().segments(), cells);
        // A Mac may write an accent apart from its letter.
        segments.replaceAll((_, value) -> Normalizer.normalize(value, Normalizer.Form.NFC));
        return segments;
    }
}
