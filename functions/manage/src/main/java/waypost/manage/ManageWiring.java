package waypost.manage;

import waypost.core.backend.Backend;
import waypost.manage.console.Console;
import waypost.manage.domain.DomainLinks;
import waypost.manage.domain.DomainRoutes;
import waypost.manage.domain.DomainService;
import waypost.manage.meta.MetaRoutes;
import waypost.management.api.Authorizer;
import waypost.management.api.Idempotency;
import waypost.management.api.Router;
import waypost.management.domain.DomainInstructions;
import waypost.management.domain.DomainRegistry;

/** Builds the manage function's router. */
final class ManageWiring {
    private final SharedWiring parts;

    ManageWiring(Backend backend) {
        parts = new SharedWiring(backend);
    }

    Router router(Console console) {
        SignInWiring signIn = new SignInWiring(parts);
        Router router = new Router(
                new Authorizer(signIn.authenticator, parts.rates), new Idempotency(parts.tables, parts.clock));
        signIn.addTo(router);
        new AccessWiring(parts).addTo(router);
        new LinkWiring(parts).addTo(router);
        new JobWiring(parts).addTo(router);
        new ReportWiring(parts).addTo(router, console);
        new AbuseWiring(parts).addTo(router);
        addDomains(router);
        new MetaRoutes(parts.stops).addTo(router);
        return router;
    }

    private void addDomains(Router router) {
        DomainInstructions instructions = new DomainInstructions(
                parts.settings.routingEndpoint().orElse(null),
                parts.settings.dnsResolver().isPresent());
        DomainRegistry registry = new DomainRegistry(parts.domains, instructions, parts.audit, parts.clock);
        DomainLinks domainLinks = new DomainLinks(parts.links, parts.campaigns, parts.jobs);
        new DomainRoutes(new DomainService(
                        registry,
                        parts.domains,
                        domainLinks,
                        parts.brands,
                        parts.destinations,
                        parts.shortUrls,
                        parts.settings.sharedHosts()))
                .addTo(router);
    }
}
