package waypost.clicks.log;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.core.link.LinkKey;

/** A tap as the click feed and webhooks show it. */
public record FeedClick(
        @JsonPropertyDescription("The request's id. A tap can be given more than once, always with the same id")
        String id,

        Instant at,

        @JsonPropertyDescription("The link's domain, if it is not the shared one") @Nullable
        String domain,

        @JsonPropertyDescription("In lower case if it has 8 or more characters")
        String code,

        @Nullable String campaignId,
        @Nullable String jobId,

        @JsonPropertyDescription("Why the tap is no click, by the live rules; absent for a click") @Nullable
        String bot,

        @JsonPropertyDescription("The same for one address and agent throughout the brand's calendar day")
        String visitor,

        @Nullable String country,
        @Nullable String city,
        String device,
        String os,
        String browser,
        @Nullable String referrer,
        @Nullable String variant) {
    static FeedClick of(Click click) {
        LinkKey link = LinkKey.fromId(click.linkId());
        return new FeedClick(
                click.requestId(),
                click.at(),
                link.domain().isShared() ? null : link.domain().name(),
                link.code().text(),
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
                click.variant());
    }
}
