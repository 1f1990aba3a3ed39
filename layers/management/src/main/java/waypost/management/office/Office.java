package waypost.management.office;

import java.time.Clock;
import java.time.Duration;
import waypost.core.backend.Backend;
import waypost.core.stop.StopListReader;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Tables;
import waypost.management.abuse.BlockService;
import waypost.management.abuse.RestrictionEditor;
import waypost.management.access.ApiKeyRepository;
import waypost.management.api.Authorizer;
import waypost.management.api.Idempotency;
import waypost.management.api.Router;
import waypost.management.audit.AuditLog;
import waypost.management.brand.Allowances;
import waypost.management.brand.BrandRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.domain.VerifiedDomains;
import waypost.management.link.LinkRepository;
import waypost.management.url.DestinationPolicy;
import waypost.management.url.Screening;
import waypost.management.url.ShortUrls;

/** What the back-office functions have in common, built once from a home. */
public record Office(
        Backend home,
        BrandRepository brands,
        ApiKeyRepository keys,
        Allowances allowances,
        AuditLog audit,
        Idempotency idempotency,
        ShortUrls shortUrls,
        VerifiedDomains ownDomains,
        StopListReader stops,
        DestinationPolicy destinations,
        LinkRepository links,
        CampaignRepository campaigns,
        BlockService blocks,
        Screening screening) {
    /** Long enough that a flood of API calls cannot crowd redirects off the stop list's one head item. */
    private static final Duration SHARED_READ_LIFETIME = Duration.ofSeconds(1);

    public static Office open(Backend backend) {
        Tables tables = backend.tables();
        Clock clock = backend.clock();
        AuditLog audit = new AuditLog(tables, clock);
        ShortUrls shortUrls = new ShortUrls(backend.settings());
        StopListReader stops = new StopListReader(tables, clock, SHARED_READ_LIFETIME);
        LinkRepository links = new LinkRepository(tables, clock, audit, shortUrls, stops);
        CampaignRepository campaigns = new CampaignRepository(tables, clock, audit, shortUrls, stops);
        Allowances allowances = new Allowances(tables, clock);
        Screening screening = new Screening(backend, allowances);
        return new Office(
                backend,
                new BrandRepository(tables),
                new ApiKeyRepository(tables, clock),
                allowances,
                audit,
                new Idempotency(tables, clock),
                shortUrls,
                new VerifiedDomains(tables, shortUrls),
                stops,
                new DestinationPolicy(
                        shortUrls, new RecentReads(tables, clock, SHARED_READ_LIFETIME), stops, screening),
                links,
                campaigns,
                new BlockService(backend, audit, new RestrictionEditor(links, campaigns, clock), stops),
                screening);
    }

    public Tables tables() {
        return home.tables();
    }

    public Clock clock() {
        return home.clock();
    }

    public Router newRouter() {
        return new Router(new Authorizer(home.secrets(), keys, brands, allowances), idempotency);
    }
}
