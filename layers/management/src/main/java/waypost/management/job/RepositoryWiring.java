package waypost.management.job;

import java.time.Clock;
import waypost.core.backend.Backend;
import waypost.core.backend.Settings;
import waypost.core.stop.StopListReader;
import waypost.core.storage.PacedTables;
import waypost.core.storage.Tables;
import waypost.management.audit.AuditLog;
import waypost.management.brand.BrandRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;
import waypost.management.url.ShortUrls;

/** Builds the repositories of brands, links, campaigns and jobs, from which the back office's wirings start. */
public class RepositoryWiring {
    public final Backend backend;
    public final Tables tables;
    public final Clock clock;
    public final Settings settings;
    public final AuditLog audit;
    public final ShortUrls shortUrls;
    public final StopListReader stops;
    public final BrandRepository brands;
    public final LinkViews linkViews;
    public final LinkRepository links;
    public final CampaignViews campaignViews;
    public final CampaignRepository campaigns;
    public final JobRepository jobs;

    public RepositoryWiring(Backend backend) {
        this(backend, backend.tables());
    }

    public RepositoryWiring(Backend backend, Tables tables) {
        this(backend, tables, new StopListReader(tables, backend.clock(), StopListReader.BACK_OFFICE_LIFETIME));
    }

    private RepositoryWiring(Backend backend, Tables tables, StopListReader stops) {
        this.backend = backend;
        this.tables = tables;
        this.stops = stops;
        clock = backend.clock();
        settings = backend.settings();
        audit = new AuditLog(tables, clock);
        shortUrls = new ShortUrls(settings.sharedUrl(), settings.sharedHosts());
        brands = new BrandRepository(tables);
        linkViews = new LinkViews(tables, stops, shortUrls, clock);
        links = new LinkRepository(tables, audit, linkViews);
        campaignViews = new CampaignViews(tables, stops, shortUrls, clock);
        campaigns = new CampaignRepository(tables, audit, campaignViews);
        jobs = new JobRepository(tables, audit);
    }

    /** The same repositories, held to a share of the links table. Both sets use one copy of the stop list. */
    public RepositoryWiring paced(PacedTables.Share share) {
        return new RepositoryWiring(backend, backend.pacedTables(share), stops);
    }
}
