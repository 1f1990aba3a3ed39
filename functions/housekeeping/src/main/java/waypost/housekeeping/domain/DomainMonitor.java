package waypost.housekeeping.domain;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.backend.Metrics;
import waypost.core.domain.Domain;
import waypost.core.storage.Contention;
import waypost.housekeeping.task.TimedRun;
import waypost.management.domain.DomainHosting;
import waypost.management.domain.DomainHosting.Progress;
import waypost.management.domain.DomainHosting.Stage;
import waypost.management.domain.DomainRepository;
import waypost.management.domain.TxtLookup;

/** Brings branded domains into service, watches their certificates, and clears away those that were released. */
public final class DomainMonitor {
    public static final String TASK = "advance-domains";

    private static final Logger LOG = LoggerFactory.getLogger(DomainMonitor.class);

    /** CloudFront's API takes only a few calls a second. */
    private static final int DOMAINS_AT_ONCE = 4;

    private static final Duration AFTER_FAULT = Duration.ofMinutes(5);
    private static final Duration PROOF_AWAITED_FOR = Duration.ofDays(30);

    private final DomainRepository domains;
    private final Optional<DnsVerifier> verifier;
    private final Optional<TenantSteps> steps;
    private final Metrics metrics;
    private final Clock clock;

    public DomainMonitor(
            DomainRepository domains,
            Optional<DnsVerifier> verifier,
            Optional<TenantSteps> steps,
            Metrics metrics,
            Clock clock) {
        this.domains = domains;
        this.verifier = verifier;
        this.steps = steps;
        this.metrics = metrics;
        this.clock = clock;
    }

    public void advanceAll() {
        Instant now = clock.instant();
        Map<Domain, Instant> expiries = new ConcurrentHashMap<>();

        new TimedRun(clock, metrics, "DomainCheckFailures").forEach(domains.dueBy(now), DOMAINS_AT_ONCE, domain -> {
            DomainHosting hosting = advance(domain);
            if (hosting.holder() != null && hosting.progress().certificateExpiresAt() != null) {
                expiries.put(domain, hosting.progress().certificateExpiresAt());
            }
        });
        expiries.values().stream()
                .min(Comparator.naturalOrder())
                .ifPresent(first -> metrics.gauge("CertificateDaysLeft", (double)
                        Duration.between(now, first).toDays()));
    }

    private DomainHosting advance(Domain domain) {
        Optional<TxtLookup> lookup = verifier.flatMap(dns -> dns.verify(domains.hosting(domain), clock.instant()));
        DomainHosting hosting = domains.hosting(domain);
        Progress progress;
        try {
            progress = steps.map(available -> step(available, hosting)).orElse(Progress.NONE);
        } catch (RuntimeException fault) {
            // A domain that fails is postponed, or a few broken ones would be all that each run ever reached.
            record(hosting, lookup, hosting.progress(), Optional.of(AFTER_FAULT));
            throw new IllegalStateException("cannot advance " + domain, fault);
        }
        if (progress.obstacle() != null) {
            LOG.warn("Domain {} is held up: {}", domain, progress.obstacle());
        }
        if (progress.obstacle() == DomainHosting.Obstacle.QUOTA) {
            metrics.count("DomainQuotaReached", 1);
        }
        return record(hosting, lookup, progress, nextCheck(hosting, progress, lookup.isPresent()));
    }

    private static Progress step(TenantSteps steps, DomainHosting hosting) {
        if (hosting.holder() != null) {
            return steps.serve(hosting.domain(), hosting.progress());
        }
        return hosting.progress().stage() == Stage.NO_TENANT
                ? Progress.NONE
                : steps.remove(hosting.domain(), hosting.progress());
    }

    /** A domain is checked often while its owner is likely to be editing DNS records, and then less and less. */
    private Optional<Duration> nextCheck(DomainHosting hosting, Progress progress, boolean awaitsProof) {
        Instant now = clock.instant();
        Instant requestedAt = requireNonNullElse(progress.certificateRequestedAt(), Instant.EPOCH);
        Duration quiet = Duration.between(Collections.max(List.of(hosting.touchedAt(), requestedAt)), now);
        boolean settled =
                progress.stage() == Stage.NO_TENANT || (progress.stage() == Stage.ACTIVE && hosting.holder() != null);
        if (settled && !(awaitsProof && quiet.compareTo(PROOF_AWAITED_FOR) < 0)) {
            return Optional.of(DomainRepository.LONGEST_WAIT).filter(_ -> progress.stage() == Stage.ACTIVE);
        }
        return Optional.of(
                quiet.toHours() < 1
                        ? Duration.ZERO
                        : quiet.toDays() < 1 ? Duration.ofMinutes(10) : Duration.ofHours(1));
    }

    /** If someone changed the domain meanwhile, what was learnt is kept, and the domain stays due for their change. */
    private DomainHosting record(
            DomainHosting read, Optional<TxtLookup> lookup, Progress progress, Optional<Duration> wait) {
        return Contention.retry(() -> {
            Instant now = clock.instant();
            DomainHosting stored = domains.hosting(read.domain());
            DomainHosting latest = lookup.map(stored::lookedUp).orElse(stored);
            DomainHosting next = latest.version() == read.version()
                    ? latest.checked(progress, now, wait.map(now::plus).orElse(null))
                    : latest.checked(progress.stage() == Stage.NO_TENANT ? latest.progress() : progress, now, now);
            return domains.save(next) ? Optional.of(next) : Optional.empty();
        });
    }
}
