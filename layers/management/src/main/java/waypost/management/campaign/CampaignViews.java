package waypost.management.campaign;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.campaign.Campaign;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Tables;
import waypost.management.api.Warning;
import waypost.management.link.StateWarnings;
import waypost.management.url.ShortUrls;

/** Puts campaigns in their context, and shows them as the API does. */
public final class CampaignViews {
    private final Tables tables;
    private final StopListReader stops;
    private final ShortUrls shortUrls;
    private final Clock clock;

    public CampaignViews(Tables tables, StopListReader stops, ShortUrls shortUrls, Clock clock) {
        this.tables = tables;
        this.stops = stops;
        this.shortUrls = shortUrls;
        this.clock = clock;
    }

    /** A campaign's context is that of a personal link of it that has no restrictions of its own. */
    public LinkContext context(Campaign campaign) {
        Creation creation = new Creation("", campaign.createdAt(), null, null, null);
        // With its placeholders left in, a template leads to a blocked page only if it would whatever their values.
        Map<String, String> unfilled = campaign.settings().placeholders().stream()
                .collect(Collectors.toMap(name -> name, name -> "{" + name + "}"));
        Link typical = Link.created(
                new LinkKey(campaign.domain(), new Code("any")),
                campaign.brandId(),
                creation,
                LinkSettings.personal(campaign.id(), unfilled));
        return LinkContext.of(typical, campaign, LinkContext.Documents.onceEach(tables), stops.current());
    }

    public CampaignView of(Campaign campaign) {
        return CampaignView.of(
                campaign,
                context(campaign),
                shortUrls,
                clock.instant(),
                CampaignWarnings.ofSettings(campaign, campaign, clock.instant()));
    }

    /** The answer to a request that made, edited or restarted a campaign. A new campaign is its own {@code before}. */
    public CampaignView afterChange(Campaign before, Campaign after, List<Warning> further) {
        LinkContext context = context(after);
        Instant now = clock.instant();
        List<Warning> warnings = Stream.concat(
                        CampaignWarnings.ofChange(before, after, context, now).stream(), further.stream())
                .toList();
        return CampaignView.of(after, context, shortUrls, now, warnings);
    }

    public CampaignView afterStop(Campaign campaign, List<Warning> further) {
        LinkContext context = context(campaign);
        List<Warning> warnings = Stream.concat(StateWarnings.afterStop("campaign", context).stream(), further.stream())
                .toList();
        return CampaignView.of(campaign, context, shortUrls, clock.instant(), warnings);
    }

    /** What keeps any link that is added to the campaign now from working. */
    public List<Warning> warningsForLinks(Campaign campaign) {
        return Stream.concat(
                        StateWarnings.ofCampaign(context(campaign), clock.instant()).stream(),
                        CampaignWarnings.onArrival(campaign.settings()).stream())
                .toList();
    }
}
