package waypost.office;

import java.time.Clock;
import java.time.Duration;
import waypost.api.Gate;
import waypost.api.Idempotency;
import waypost.api.Router;
import waypost.audit.Audit;
import waypost.block.Blocks;
import waypost.block.Standings;
import waypost.brand.Allowances;
import waypost.brand.ApiKeys;
import waypost.brand.Brands;
import waypost.destination.Destinations;
import waypost.home.Home;
import waypost.screening.Screening;
import waypost.shortlink.Campaigns;
import waypost.shortlink.Links;
import waypost.shortlink.OwnDomains;
import waypost.shortlink.ShortUrls;
import waypost.stop.StopListReader;
import waypost.storage.RecentReads;
import waypost.storage.Tables;

/** What the back-office functions have in common, built once from a home. */
public record Office(
        Home home,
        Brands brands,
        ApiKeys keys,
        Allowances allowances,
        Audit audit,
        Idempotency idempotency,
        ShortUrls shortUrls,
        OwnDomains ownDomains,
        StopListReader stops,
        Destinations destinations,
        Links links,
        Campaigns campaigns,
        Blocks blocks,
        Screening screening) {
    /** Long enough that a flood of API calls cannot crowd redirects off the stop list's one head item. */
    private static final Duration SHARED_READ_LIFETIME = Duration.ofSeconds(1);

    public static Office open(Home home) {
        Tables tables = home.tables();
        Clock clock = home.clock();
        Audit audit = new Audit(tables, clock);
        ShortUrls shortUrls = new ShortUrls(home.settings());
        StopListReader stops = new StopListReader(tables, clock, SHARED_READ_LIFETIME);
        Links links = new Links(tables, clock, audit, shortUrls, stops);
        Campaigns campaigns = new Campaigns(tables, clock, audit, shortUrls, stops);
        Allowances allowances = new Allowances(tables, clock);
        Screening screening = new Screening(home, allowances);
        return new Office(
                home,
                new Brands(tables),
                new ApiKeys(tables, clock),
                allowances,
                audit,
                new Idempotency(tables, clock),
                shortUrls,
                new OwnDomains(tables, shortUrls),
                stops,
                new Destinations(shortUrls, new RecentReads(tables, clock, SHARED_READ_LIFETIME), stops, screening),
                links,
                campaigns,
                new Blocks(home, audit, new Standings(links, campaigns, clock), stops),
                screening);
    }

    public Tables tables() {
        return home.tables();
    }

    public Clock clock() {
        return home.clock();
    }

    public Router newRouter() {
        return new Router(new Gate(home.secrets(), keys, brands, allowances), idempotency);
    }
}
