package waypost.redirect;

import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import waypost.core.domain.Site;
import waypost.core.http.Reply;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkLookup;
import waypost.core.link.PasswordHash;
import waypost.core.link.Resolution;
import waypost.core.link.Route;
import waypost.core.link.TapPath;
import waypost.core.stop.LimitedDevices;
import waypost.core.stop.StopList;
import waypost.core.stop.StopListReader;
import waypost.core.storage.RecentReads;

/** Answers a tap with one point read, and more only after a miss. The stop list, campaigns and domains are shared by many taps. */
final class TapService {
    private static final int SEE_OTHER = 303;

    private final RecentReads links;
    private final LinkLookup lookup;
    private final RecentReads shared;
    private final StopListReader stops;
    private final LimitedDevices limited;
    private final ReportLinks reportLinks;
    private final Arrivals arrivals;
    private final Clock clock;

    TapService(
            RecentReads links,
            RecentReads shared,
            StopListReader stops,
            LimitedDevices limited,
            ReportLinks reportLinks,
            Arrivals arrivals,
            Clock clock) {
        this.links = links;
        this.lookup = new LinkLookup(key -> links.get(key.storageKey(), Link.class));
        this.shared = shared;
        this.stops = stops;
        this.limited = limited;
        this.reportLinks = reportLinks;
        this.arrivals = arrivals;
        this.clock = clock;
    }

    void checkHealth() {
        stops.current();
    }

    /** Trusts nothing that was read before now. */
    void forget() {
        links.clear();
        shared.clear();
        stops.expire();
    }

    Reply answer(TapRequest tap) {
        if (limited.isLimited(tap.address(), tap.agent())) {
            return Caching.never(tap.pages().limited());
        }
        Resolution resolution = lookup.byPath(
                        tap.domain(),
                        TapPath.readings(tap.domain(), tap.request().path()),
                        match -> context(match).acceptsSender(match.path().sender()))
                .map(match -> Resolution.of(context(match), match.path().sender(), tap.viewer(), clock.instant()))
                .orElseGet(Resolution.Unknown::new);
        return tap.isPost()
                ? Caching.never(answerForm(tap, resolution))
                : Caching.atMost(lifetime(resolution), answerGet(tap, resolution));
    }

    private LinkContext context(LinkLookup.Match match) {
        return LinkContext.of(match.link(), shared::get, stops.current());
    }

    private Reply answerGet(TapRequest tap, Resolution resolution) {
        return switch (resolution) {
            case Resolution.Found found
            when found.suspicion() == null && found.link().settings().password() == null ->
                arrivals.of(tap, found, found.route().status());
            case Resolution.Expired(Link link, Route fallback)
            when fallback != null -> Redirects.to(link, fallback, SEE_OTHER);
            case Resolution.Unknown _ -> fromSite(tap).orElseGet(() -> page(tap, resolution));
            default -> page(tap, resolution);
        };
    }

    /** A POST that is answered with 303 counts as a click, so only a live link may answer one that way. */
    private Reply answerForm(TapRequest tap, Resolution resolution) {
        if (!(resolution instanceof Resolution.Found found)) {
            return page(tap, resolution);
        }
        PasswordHash password = found.link().settings().password();
        return password == null || password.matches(tap.password())
                ? arrivals.of(tap, found, SEE_OTHER)
                : tap.pages().wrongPassword(found, reportLinks.of(tap));
    }

    /** Only a link that exists can be reported. */
    private Reply page(TapRequest tap, Resolution resolution) {
        return tap.pages()
                .of(resolution, resolution instanceof Resolution.Unknown ? Optional.empty() : reportLinks.of(tap));
    }

    /** What a branded domain answers where it has no link. */
    private Optional<Reply> fromSite(TapRequest tap) {
        Optional<Site> site =
                tap.domain().isShared() ? Optional.empty() : shared.get(Site.storageKey(tap.domain()), Site.class);
        String path = tap.request().path();
        return site.flatMap(found -> {
            String file = found.files().get(path);
            if (file != null) {
                String type = path.endsWith(".txt") ? "text/plain; charset=utf-8" : "application/json";
                return Optional.of(Reply.of(200, type, file).withHeader("x-content-type-options", "nosniff"));
            }
            StopList list = stops.current();
            return found.redirectFor(path)
                    .filter(to ->
                            list.onBrand(found.brandId()).or(() -> list.on(to)).isEmpty())
                    .map(to -> Reply.empty(SEE_OTHER).withHeader("location", to.url()));
        });
    }

    private Duration lifetime(Resolution resolution) {
        return switch (resolution) {
            case Resolution.Unknown _ -> Caching.UNKNOWN;
            case Resolution.Found found when found.until() != null -> Duration.between(clock.instant(), found.until());
            default -> Caching.USUAL;
        };
    }
}
