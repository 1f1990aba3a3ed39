package waypost.manage.report;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import waypost.clicks.count.Subject;
import waypost.clicks.warehouse.AnswerRepository.Answer;
import waypost.clicks.warehouse.Filters;
import waypost.clicks.warehouse.Grouping;
import waypost.clicks.warehouse.RateCounts;
import waypost.clicks.warehouse.WarehouseQuestion;
import waypost.core.campaign.Campaign;
import waypost.core.http.Problem;
import waypost.core.storage.Packed;
import waypost.manage.report.WarehouseAsker.Outcome;
import waypost.manage.report.WarehouseAsker.Standing;
import waypost.management.access.Actor;
import waypost.management.api.Warning;
import waypost.management.campaign.CampaignRepository;
import waypost.management.text.LooseName;

/** A campaign's report with its click rates: quick ones where they will do, and else exact ones from the warehouse. */
public final class RateService {
    private static final Set<Grouping.Kind> SELECTING_RECIPIENTS =
            Set.of(Grouping.Kind.SEGMENT, Grouping.Kind.VARIANT, Grouping.Kind.TAG, Grouping.Kind.FOLDER);

    private final CampaignRepository campaigns;
    private final QuickRates known;
    private final ReportService reports;
    private final WarehouseAsker warehouse;

    public RateService(
            CampaignRepository campaigns, QuickRates known, ReportService reports, WarehouseAsker warehouse) {
        this.campaigns = campaigns;
        this.known = known;
        this.reports = reports;
        this.warehouse = warehouse;
    }

    Subject subject(Actor actor, String id) {
        return QuickRates.subjectOf(campaigns.require(actor, id));
    }

    /** None if the caller should ask again, because the warehouse is still working. */
    public Optional<Report> report(Actor actor, String id, RateRequest request) {
        Campaign campaign = campaigns.require(actor, id);
        String segment = request.segment() == null ? null : requireSegment(campaign, "groupBy", request.segment());
        request.query()
                .groupings()
                .forEach(grouping -> requireSegment(
                        campaign, grouping.equals(request.query().groupBy()) ? "groupBy" : "breakdowns", grouping));
        request.query().filters().groupings().forEach(grouping -> requireSegment(campaign, "segment", grouping));
        return reports.clicks(QuickRates.subjectOf(campaign), request.query(), request.asker())
                .flatMap(report -> {
                    QuickFigures quick = known.figures(campaign, report.rows(), request.now());
                    Optional<Rates> rates = request.query().isFiltered()
                            ? filteredRates(campaign, report, quick, request)
                            : rates(campaign, report, quick, segment, request);
                    return rates.map(found -> Report.of(report, null, found));
                });
    }

    private Optional<Rates> rates(
            Campaign campaign, ClickReport report, QuickFigures quick, @Nullable String segment, RateRequest request) {
        List<Campaign> sends =
                request.insists() || request.showsTestAndSends() ? campaigns.sendsOf(campaign) : List.of(campaign);
        if (!request.insists()
                && !(request.showsTestAndSends()
                        && (hasTest(campaign) || covered(sends, request).size() > 1))) {
            ClickRate rate = requireNonNull(known.bestKnown(
                            List.of(campaign),
                            Map.of(campaign.id(), quick),
                            report.rows().span(),
                            request.now())
                    .get(campaign.id()));
            return Optional.of(quickRates(campaign, report, rate, request, List.of()));
        }
        Outcome outcome = ask(campaign, sends, quick, request);
        Answer answer = outcome.answer();
        if (request.insists() && warehouse.insistOn(outcome, request.asker()).isEmpty()) {
            return Optional.empty();
        } else if (answer == null || (request.csv() && outcome.isOld())) {
            Warning why = outcome.standing() == Standing.AWAITED ? RateWarnings.PENDING : RateWarnings.FAILED;
            return Optional.of(quickRates(campaign, report, quick.rate(), request, List.of(why)));
        }
        boolean current = outcome.standing() == Standing.CURRENT;
        return Optional.of(exactRates(campaign, report, sends, answer, current, segment, request));
    }

    /**
     * A filter on taps leaves the recipients as they are, and one on a segment narrows them. Other filters on links leave them
     * uncounted.
     */
    private Optional<Rates> filteredRates(
            Campaign campaign, ClickReport report, QuickFigures quick, RateRequest request) {
        List<Filters.Condition> onLinks = request.query().filters().asked().stream()
                .filter(condition ->
                        SELECTING_RECIPIENTS.contains(condition.grouping().kind()))
                .toList();
        String segment = onLinks.size() == 1 ? onLinks.getFirst().grouping().segment() : null;
        Function<@Nullable Long, Rates> among = count -> new Rates(
                new ClickRate(count, report.period().uniques()), null, null, List.of(), null, report.asOf(), List.of());
        if (segment == null) {
            return Optional.of(among.apply(onLinks.isEmpty() ? quick.rate().recipients() : null));
        }
        return warehouse
                .insistOn(ask(campaign, campaigns.sendsOf(campaign), quick, request), request.asker())
                .map(answer -> new ExactRates(campaign, answer.result().unpack(RateCounts.class)))
                .map(exact -> among.apply(exact.recipientsIn(
                        requireSegment(campaign, "segment", segment),
                        onLinks.getFirst().keys())));
    }

    /** The query reads only the days from the first tap that the tables show to the last. */
    private Outcome ask(Campaign campaign, List<Campaign> sends, QuickFigures own, RateRequest request) {
        Span span = request.query().span();
        Map<String, QuickFigures> bySend = new HashMap<>(known.figures(
                sends.stream().filter(send -> !send.id().equals(campaign.id())).toList(), span, request.now()));
        bySend.put(campaign.id(), own);
        Span active = around(bySend.values()).orElse(new Span(span.to().minusSeconds(60), span.to()));
        Map<String, String> stamp = new HashMap<>();
        bySend.forEach((id, figures) -> stamp.put(id, figures.stamp()));
        WarehouseQuestion question = new WarehouseQuestion(
                QuickRates.nameOf(campaign, span, request.now()),
                stamp,
                request.now(),
                Packed.of(new RateCounts.Arguments(campaign.id(), active.from(), active.to())));
        return warehouse.ask(
                RateCounts.TASK, question, new WarehouseAsker.Origin(request.asker(), campaign.brandId(), active));
    }

    private static Rates quickRates(
            Campaign campaign, ClickReport report, ClickRate rate, RateRequest request, List<Warning> given) {
        List<Warning> warnings = new ArrayList<>(given);
        if (rate.recipients() == null && given.isEmpty()) {
            warnings.add(RateWarnings.NEEDS_EXACT);
        }
        return new Rates(
                rate, undivided(campaign, report, rate, request), null, List.of(), null, report.asOf(), warnings);
    }

    /** Without any split, the one group by variant is the whole campaign. */
    private static @Nullable List<Report.Group> undivided(
            Campaign campaign, ClickReport report, ClickRate rate, RateRequest request) {
        boolean undivided = request.byVariant()
                && !hasTest(campaign)
                && report.groups().size() == 1
                && report.groups().getFirst().key().equals("none");
        return undivided
                ? List.of(new Report.Group(
                        "none",
                        report.period().clicks(),
                        rate.recipients(),
                        rate.tapped(),
                        rate.rate(),
                        null,
                        null,
                        false))
                : null;
    }

    private Rates exactRates(
            Campaign campaign,
            ClickReport report,
            List<Campaign> sends,
            Answer answer,
            boolean current,
            @Nullable String segment,
            RateRequest request) {
        ExactRates exact = new ExactRates(campaign, answer.result().unpack(RateCounts.class));
        List<Warning> warnings = new ArrayList<>();
        if (!current) {
            warnings.add(RateWarnings.behind(Duration.between(answer.asOf(), request.now())));
        }
        if (exact.counts().partial()) {
            warnings.add(RateWarnings.TOO_MANY);
        }
        List<Report.Group> groups = undivided(campaign, report, exact.overall(), request);
        if (segment != null) {
            groups = exact.bySegment(segment);
        } else if (request.byVariant() && hasTest(campaign)) {
            groups = exact.byVariant();
        }
        List<Campaign> shown = covered(sends, request);
        return new Rates(
                exact.overall(),
                groups,
                hasTest(campaign) ? exact.test() : null,
                shown.size() > 1 ? exact.sends(shown) : List.of(),
                shown.size() > 1 && shown.size() == sends.size() ? exact.allSends() : null,
                current ? report.asOf() : reports.completeAt(answer.asOf()),
                warnings);
    }

    /** A reminder can be put in another folder than the send that it follows. */
    private static List<Campaign> covered(List<Campaign> sends, RateRequest request) {
        return sends.stream().filter(request.query()::covers).toList();
    }

    private static Optional<Span> around(Collection<QuickFigures> figures) {
        List<Span> spans =
                figures.stream().flatMap(each -> each.active().stream()).toList();
        return spans.stream()
                .map(Span::from)
                .min(Comparator.naturalOrder())
                .flatMap(from -> spans.stream()
                        .map(Span::to)
                        .max(Comparator.naturalOrder())
                        .map(to -> new Span(from, to)));
    }

    private static boolean hasTest(Campaign campaign) {
        return campaign.firstSplit() != null
                || !campaign.settings().effectiveRouting().split().isEmpty();
    }

    private static void requireSegment(Campaign campaign, String field, Grouping grouping) {
        if (grouping.segment() != null) {
            requireSegment(campaign, field, grouping.segment());
        }
    }

    private static String requireSegment(Campaign campaign, String field, String name) {
        List<String> segments = campaign.settings().segments();
        return segments.stream()
                .filter(segment -> LooseName.of(segment).equals(LooseName.of(name)))
                .findFirst()
                .orElseThrow(() -> Problem.invalid(
                        field,
                        segments.isEmpty()
                                ? "the campaign has no segments"
                                : "the campaign has no such segment; it has " + String.join(", ", segments)));
    }
}
