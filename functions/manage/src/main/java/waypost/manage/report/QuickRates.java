package waypost.manage.report;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.Subject;
import waypost.clicks.warehouse.AnswerRepository;
import waypost.clicks.warehouse.AnswerRepository.Answer;
import waypost.clicks.warehouse.RateCounts;
import waypost.core.campaign.Campaign;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignView;
import waypost.management.job.RecipientLister;

/** The click rates that need no query: from the tables, or from a warehouse answer that is still current. */
public final class QuickRates {
    /** So many of a page's campaigns get their rates. */
    private static final int MAX_RATED = 100;

    private static final int MAX_SINGLE_LINKS = 2000;

    private final CampaignRepository campaigns;
    private final RecipientLister recipients;
    private final CountReader counts;
    private final AnswerRepository answers;
    private final Clock clock;

    public QuickRates(
            CampaignRepository campaigns,
            RecipientLister recipients,
            CountReader counts,
            AnswerRepository answers,
            Clock clock) {
        this.campaigns = campaigns;
        this.recipients = recipients;
        this.counts = counts;
        this.answers = answers;
        this.clock = clock;
    }

    /** Adds the rates over all time to some of one brand's campaigns. It starts no query. */
    public List<CampaignView> withRates(List<CampaignView> views) {
        if (views.isEmpty()) {
            return views;
        }
        Instant now = clock.instant();
        Span allTime = new Span(CountReader.EARLIEST, now.plusMillis(1));
        List<Campaign> rated = campaigns.findAll(
                views.stream().limit(MAX_RATED).map(CampaignView::id).toList());
        Map<String, ClickRate> rates = bestKnown(rated, figures(rated, allTime, now), allTime, now);
        return views.stream()
                .map(view -> Optional.ofNullable(rates.get(view.id()))
                        .map(rate -> view.withRates(rate.recipients(), rate.tapped(), rate.rate()))
                        .orElse(view))
                .toList();
    }

    /** By campaign id: the stored answer's rate while it is current, so that all figures agree, and else the quick one. */
    Map<String, ClickRate> bestKnown(List<Campaign> some, Map<String, QuickFigures> quick, Span span, Instant now) {
        Map<String, Answer> stored = answers.answers(
                some.stream().map(campaign -> nameOf(campaign, span, now)).toList());
        return some.stream().collect(Collectors.toMap(Campaign::id, campaign -> {
            QuickFigures figures = requireNonNull(quick.get(campaign.id()));
            Answer answer = stored.get(nameOf(campaign, span, now));
            return answer != null && figures.stamp().equals(answer.stamp().get(campaign.id()))
                    ? new ExactRates(campaign, answer.result().unpack(RateCounts.class)).overall()
                    : figures.rate();
        }));
    }

    /** By campaign id. */
    Map<String, QuickFigures> figures(List<Campaign> some, Span span, Instant now) {
        Map<Subject, Campaign> bySubject = some.stream().collect(Collectors.toMap(QuickRates::subjectOf, each -> each));
        Map<String, QuickFigures> figures = new ConcurrentHashMap<>();
        counts.readEach(List.copyOf(bySubject.keySet()), span.firstQuarter(), span.lastQuarter(), (subject, slices) -> {
            Campaign campaign = requireNonNull(bySubject.get(subject));
            figures.put(campaign.id(), figures(campaign, RangeCounts.of(span, slices), now));
        });
        return figures;
    }

    QuickFigures figures(Campaign campaign, RangeCounts rows, Instant now) {
        return QuickFigures.of(campaign, rows, recipients.of(campaign, MAX_SINGLE_LINKS), now);
    }

    /** A range that starts before a first send, or ends in the future, shares its answer with all time. */
    static String nameOf(Campaign campaign, Span span, Instant now) {
        Instant start = campaign.follows() == null ? campaign.createdAt() : CountReader.EARLIEST;
        return String.join(
                "#",
                "rates",
                campaign.id(),
                span.from().isAfter(start) ? span.from().toString() : "",
                span.to().isAfter(now) ? "" : span.to().toString());
    }

    static Subject subjectOf(Campaign campaign) {
        return Subject.campaign(campaign.brandId(), campaign.id());
    }
}
