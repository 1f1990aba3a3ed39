package waypost.management.domain;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.domain.Site;
import waypost.core.storage.Consistency;
import waypost.core.storage.DueTimes;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.management.api.TextSearch;

/** Stores domains' registrations, their hosting, and the {@link Site}s that the redirect reads. */
public final class DomainRepository {
    /** Between two looks at a domain. */
    public static final Duration LONGEST_WAIT = Duration.ofHours(6);

    private static final Query ALL = Query.of(TableName.CONTROL, Index.BY_TOPIC, "domains");
    private static final Query DUE = Query.of(TableName.CONTROL, Index.BY_TOPIC, "domains-due");
    private static final DueTimes DUE_TIMES = new DueTimes(LONGEST_WAIT);

    private final Tables tables;

    public DomainRepository(Tables tables) {
        this.tables = tables;
    }

    public Optional<Site> site(Domain domain) {
        return tables.get(Site.storageKey(domain)).map(item -> item.read(Site.class));
    }

    public DomainHosting hosting(Domain domain) {
        return tables.get(hostingKey(domain))
                .map(item -> item.read(DomainHosting.class))
                .orElseGet(() -> DomainHosting.unused(domain));
    }

    /** For domains that have been registered. */
    Map<Domain, DomainHosting> hostings(List<Domain> domains) {
        return tables
                .getAll(domains.stream().map(DomainRepository::hostingKey).toList(), Consistency.STRONG)
                .values()
                .stream()
                .map(item -> item.read(DomainHosting.class))
                .collect(Collectors.toMap(DomainHosting::domain, hosting -> hosting));
    }

    /** The domains to look at, longest overdue first. */
    public Stream<Domain> dueBy(Instant time) {
        return DUE_TIMES
                .due(tables, DUE, time)
                .map(item -> item.read(DomainHosting.class).domain());
    }

    Optional<DomainRegistration> find(Domain domain, String brandId) {
        return tables.get(registrationKey(domain, brandId)).map(item -> item.read(DomainRegistration.class));
    }

    public List<DomainRegistration> registrationsOf(Domain domain) {
        return tables.queryAll(domainList(domain))
                .map(item -> item.read(DomainRegistration.class))
                .toList();
    }

    long countOfBrand(String brandId) {
        return tables.queryAll(brandList(brandId)).count();
    }

    /** By name. */
    public Page<DomainRegistration> pageOfBrand(String brandId, PageRequest page) {
        return tables.query(brandList(brandId).page(page)).map(item -> item.read(DomainRegistration.class));
    }

    /** Every brand's registrations by name. */
    public Page<DomainRegistration> pageOfAll(PageRequest page) {
        return tables.query(ALL.page(page)).map(item -> item.read(DomainRegistration.class));
    }

    /** Those that a search finds, among all or among those of one domain. */
    public Page<DomainRegistration> search(
            @Nullable Domain only,
            TextSearch search,
            Function<List<DomainRegistration>, Function<DomainRegistration, String>> texts,
            PageRequest page) {
        return search.pageByBatch(tables, only == null ? ALL : domainList(only), page, DomainRegistration.class, texts);
    }

    /** Stores the hosting in place of the version that it was made from. False if that has changed. */
    public boolean save(DomainHosting hosting) {
        return tables.write(replace(hosting));
    }

    Write replace(DomainHosting hosting) {
        Item item = Item.of(hostingKey(hosting.domain()), hosting.nextVersion());
        return Write.after(
                hosting.version(), hosting.dueAt() == null ? item : item.listedIn(DUE, SortKeys.of(hosting.dueAt())));
    }

    /** Stores a registration and, if it holds the domain, its site. */
    List<Write> put(DomainRegistration registration) {
        Domain domain = registration.domain();
        Write own = new Write.Put(Item.of(registrationKey(domain, registration.brandId()), registration)
                .withVersion(registration.version())
                .listedIn(brandList(registration.brandId()), domain.name())
                .listedIn(ALL, domain.name() + " " + registration.brandId()));
        return registration.isVerified()
                ? List.of(own, new Write.Put(Item.of(Site.storageKey(domain), registration.toSite())))
                : List.of(own);
    }

    /** Deletes a registration and, if it holds the domain, its site. */
    List<Write> delete(DomainRegistration registration) {
        Write own = new Write.Delete(registrationKey(registration.domain(), registration.brandId()));
        return registration.isVerified()
                ? List.of(own, new Write.Delete(Site.storageKey(registration.domain())))
                : List.of(own);
    }

    private static Key hostingKey(Domain domain) {
        return TableName.CONTROL.key("domain#" + domain.name());
    }

    private static Key registrationKey(Domain domain, String brandId) {
        return TableName.CONTROL.key(hostingKey(domain).partition(), "brand#" + brandId);
    }

    private static Query domainList(Domain domain) {
        return Query.of(TableName.CONTROL, hostingKey(domain).partition()).startingWith("brand#");
    }

    private static Query brandList(String brandId) {
        return Query.of(TableName.CONTROL, Index.BY_OWNER, "domains#" + brandId);
    }
}
