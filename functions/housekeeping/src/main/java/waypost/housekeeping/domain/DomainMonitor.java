package waypost.housekeeping.domain;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.backend.Backend;
import waypost.core.domain.DistributionTenants;
import waypost.core.domain.Domain;
import waypost.core.storage.Contention;
import waypost.core.storage.Task;
import waypost.housekeeping.task.TimedRun;
import waypost.management.domain.DomainHosting;
import waypost.management.domain.DomainHosting.Progress;
import waypost.management.domain.DomainHosting.Stage;
import waypost.management.domain.DomainRegistry;
import waypost.management.office.Office;

/** Brings branded domains into service, watches their certificates, and clears away those that were released. */
public final class DomainMonitor {
    private static final Logger LOG = LoggerFactory.getLogger(DomainMonitor.class);

    /** CloudFront's API takes only a few calls a second. */
    private static final int DOMAINS_AT_ONCE = 4;

    private static final Duration ROUTINE = Duration.ofHours(6);
    private static final Duration AFTER_FAULT = Duration.ofMinutes(5);
    private static final Duration PROOF_PATIENCE = Duration.ofDays(30);

    private final Backend backend;
    private final DomainRegistry registry;
    private final Optional<DnsVerifier> proofs;

    private DomainMonitor(Office office) {
        backend = office.home();
        registry = new DomainRegistry(office);
        proofs = TxtRecords.from(backend.settings()).map(dns -> new DnsVerifier(registry, dns));
    }

    public static Map<String, Consumer<Task>> of(Office office) {
        DomainMonitor tasks = new DomainMonitor(office);
        return Map.of("advance-domains", _ -> tasks.advanceAll());
    }

    private void advanceAll() {
        Instant now = backend.clock().instant();
        Map<Domain, Instant> expiries = new ConcurrentHashMap<>();
        Stream<Domain> due = backend.tables()
                .queryAll(DomainHosting.dueBy(now))
                .map(item -> item.read(DomainHosting.class).domain());
        new TimedRun(backend, "DomainCheckFailures").forEach(due, DOMAINS_AT_ONCE, domain -> {
            DomainHosting hosting = advance(domain);
            if (hosting.holder() != null && hosting.progress().certificateExpiresAt() != null) {
                expiries.put(domain, hosting.progress().certificateExpiresAt());
            }
        });
        expiries.values().stream()
                .min(Comparator.naturalOrder())
                .ifPresent(first -> backend.metrics().gauge("CertificateDaysLeft", (double)
                        Duration.between(now, first).toDays()));
    }

    private DomainHosting advance(Domain domain) {
        boolean awaitsProof =
                proofs.map(judge -> judge.settle(registry.hosting(domain))).orElse(false);
        DomainHosting hosting = registry.hosting(domain);
        Progress progress;
        try {
            progress = backend.tenants().map(tenants -> step(tenants, hosting)).orElse(Progress.NONE);
        } catch (RuntimeException fault) {
            // To the back of the line, or a few broken domains would be all that each run ever reached.
            record(hosting, hosting.progress(), Optional.of(AFTER_FAULT));
            throw new IllegalStateException("cannot advance " + domain, fault);
        }
        if (progress.obstacle() != null) {
            LOG.warn("Domain {} is held up: {}", domain, progress.obstacle());
        }
        if (progress.obstacle() == DomainHosting.Obstacle.QUOTA) {
            backend.metrics().count("DomainQuotaReached", 1);
        }
        return record(hosting, progress, nextCheck(hosting, progress, awaitsProof));
    }

    private Progress step(DistributionTenants tenants, DomainHosting hosting) {
        TenantSteps steps = new TenantSteps(tenants, backend.clock());
        if (hosting.holder() != null) {
            return steps.serve(hosting.domain(), hosting.progress());
        }
        return hosting.progress().stage() == Stage.NO_TENANT
                ? Progress.NONE
                : steps.remove(hosting.domain(), hosting.progress());
    }

    /** Often while someone is likely to be at their DNS provider's page, and then less and less. */
    private Optional<Duration> nextCheck(DomainHosting hosting, Progress progress, boolean awaitsProof) {
        Instant now = backend.clock().instant();
        Instant requestedAt = requireNonNullElse(progress.certificateRequestedAt(), Instant.EPOCH);
        Duration quiet = Duration.between(Collections.max(List.of(hosting.wokenAt(), requestedAt)), now);
        boolean settled =
                progress.stage() == Stage.NO_TENANT || (progress.stage() == Stage.ACTIVE && hosting.holder() != null);
        if (settled && !(awaitsProof && quiet.compareTo(PROOF_PATIENCE) < 0)) {
            return Optional.of(ROUTINE).filter(_ -> progress.stage() == Stage.ACTIVE);
        }
        return Optional.of(
                quiet.toHours() < 1
                        ? Duration.ZERO
                        : quiet.toDays() < 1 ? Duration.ofMinutes(10) : Duration.ofHours(1));
    }

    /** If someone changed the domain meanwhile, what was learnt is kept, and the domain stays due for their change. */
    private DomainHosting record(DomainHosting read, Progress progress, Optional<Duration> wait) {
        return Contention.retry(() -> {
            Instant now = backend.clock().instant();
            DomainHosting latest = registry.hosting(read.domain());
            DomainHosting next = latest.version() == read.version()
                    ? latest.checked(progress, now, wait.map(now::plus).orElse(null))
                    : latest.checked(progress.stage() == Stage.NO_TENANT ? latest.progress() : progress, now, now);
            return backend.tables().write(next.write()) ? Optional.of(next) : Optional.empty();
        });
    }
}
