package waypost.clicks.log;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.json.Json;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.routing.Utm;
import waypost.core.storage.Stored;

/** A tap as the click feed and webhooks show it. A stored line has the code as in its link's id, and none of what {@link ClickLinks} adds. */
public record FeedClick(
        @JsonProperty("id")
        @JsonPropertyDescription("The request's id. A tap can be given more than once, always with the same id")
        String id,

        @JsonProperty("at") Instant at,

        @JsonProperty("domain") @JsonPropertyDescription("The link's domain, if it is not the shared one") @Nullable
        String domain,

        @JsonProperty("code")
        @JsonPropertyDescription(
                "The link's code as its owner spelled it. Empty for a personal link, unless the reader has the recipients scope")
        String code,

        @JsonProperty("campaignId") @Nullable String campaignId,

        @JsonProperty("jobId") @Nullable String jobId,

        @JsonProperty("bot")
        @JsonPropertyDescription("Why the tap is no click, by the live rules; absent for a click")
        @Nullable
        String bot,

        @JsonProperty("visitor")
        @JsonPropertyDescription(
                "The same for one address and agent throughout the brand's calendar day. Empty where the code is")
        String visitor,

        @JsonProperty("country") @Nullable String country,

        @JsonProperty("city") @Nullable String city,
        @JsonProperty("device") String device,
        @JsonProperty("os") String os,
        @JsonProperty("browser") String browser,
        @JsonProperty("referrer") @Nullable String referrer,
        @JsonProperty("variant") @Nullable String variant,

        @JsonProperty("channel") @JsonPropertyDescription("qr for a scan of a tracked QR code, and otherwise link")
        String channel,

        @JsonProperty("rule") @JsonPropertyDescription("The rule that matched, counted from 1") @Nullable
        Integer rule,

        @JsonProperty("utm")
        @JsonPropertyDescription("The UTM values in the address to which the viewer was sent")
        @Nullable
        Utm utm,

        @JsonProperty("externalId")
        @JsonPropertyDescription("This, the folder, tags and metadata are the link's when the tap is read or sent")
        @Nullable
        String externalId,

        @JsonProperty("folder") @Nullable String folder,
        @JsonProperty("tags") List<String> tags,
        @JsonProperty("metadata") Map<String, String> metadata)
        implements Stored {
    private static final String LINK = "link";

    public FeedClick {
        // A stored line names no channel for a link.
        channel = requireNonNullElse(channel, LINK);
    }

    public static FeedClick of(Click click) {
        LinkKey link = LinkKey.fromId(click.linkId());
        Utm utm =
                new Utm(click.utmSource(), click.utmMedium(), click.utmCampaign(), click.utmTerm(), click.utmContent());
        return new FeedClick(
                click.requestId(),
                click.at(),
                link.domain().isShared() ? null : link.domain().name(),
                click.linkId().substring(click.linkId().indexOf('/') + 1),
                click.campaignId(),
                click.jobId(),
                click.bot(),
                click.visitor(),
                click.country(),
                click.city(),
                click.device(),
                click.os(),
                click.browser(),
                click.referrer(),
                click.variant(),
                requireNonNullElse(click.channel(), LINK),
                click.routingRule(),
                utm.values().findAny().isPresent() ? utm : null,
                null,
                null,
                List.of(),
                Map.of());
    }

    LinkKey linkKey() {
        return LinkKey.fromId(requireNonNullElse(domain, Domain.SHARED.name()) + "/" + code);
    }

    FeedClick withLink(Link link, @Nullable String linkFolder) {
        return new FeedClick(
                id,
                at,
                domain,
                link.key().code().text(),
                campaignId,
                jobId,
                bot,
                visitor,
                country,
                city,
                device,
                os,
                browser,
                referrer,
                variant,
                channel,
                rule,
                utm,
                link.settings().externalId(),
                linkFolder,
                link.settings().tags(),
                link.settings().metadata());
    }

    /** Without what could tell whose link it was: its code, labels and job, the visitor, and the UTM values, which placeholders can fill. */
    public FeedClick withoutRecipient() {
        return new FeedClick(
                id,
                at,
                domain,
                "",
                campaignId,
                null,
                bot,
                "",
                country,
                city,
                device,
                os,
                browser,
                referrer,
                variant,
                channel,
                rule,
                null,
                null,
                folder,
                List.of(),
                Map.of());
    }

    public FeedClick withoutCampaign() {
        return new FeedClick(
                id,
                at,
                domain,
                code,
                null,
                null,
                bot,
                visitor,
                country,
                city,
                device,
                os,
                browser,
                referrer,
                variant,
                channel,
                rule,
                utm,
                externalId,
                folder,
                tags,
                metadata);
    }

    /** As the feed stores it. No value can be taken for the member that is left out, since its quotes are escaped. */
    public String line() {
        return Json.write(this).replace(",\"channel\":\"" + LINK + "\"", "");
    }
}
