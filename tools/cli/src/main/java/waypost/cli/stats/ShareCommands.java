package waypost.cli.stats;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Failure;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.Confirmation;
import waypost.cli.command.LinkName;
import waypost.cli.command.NameLookup;
import waypost.cli.command.Paging;
import waypost.cli.command.When;

@Command(
        name = "shares",
        description = "Share a live report with people who have no key.",
        footer = {
            "  waypost shares create summer-sale",
            "  waypost shares create --campaign Diwali --expires-at 7d",
            "  waypost shares end shr_3kTMd92LqPz7XaB1"
        })
public final class ShareCommands extends ApiCommand {
    private static final String SHARE = "/v1/shares/{}";

    static final class NewShare {
        @Parameters(arity = "0..1", paramLabel = "LINK", description = LinkName.HELP)
        private @Nullable String link;

        @Option(names = "--domain", paramLabel = "HOST", description = LinkName.DOMAIN_HELP)
        private @Nullable String domain;

        @Option(names = "--campaign", paramLabel = "CAMPAIGN", description = NameLookup.CAMPAIGN_HELP)
        private @Nullable String campaign;

        @Option(names = "--tag", paramLabel = "TAG", description = "All links with this tag.")
        private @Nullable String tag;

        @Option(names = "--folder", paramLabel = "FOLDER", description = "All links in this folder.")
        private @Nullable String folder;

        @Option(
                names = "--expires-at",
                paramLabel = "TIME",
                description = "Such as 2027-01-31, or 7d from now. Default: never.")
        private @Nullable When expiresAt;
    }

    @Command(
            description = "Print an address for the report on a link, campaign, tag or folder.",
            footer = "  waypost shares create --tag posters --expires-at 30d")
    void create(@Mixin NewShare share) {
        if (Stream.of(share.link, share.campaign, share.tag, share.folder)
                        .filter(Objects::nonNull)
                        .count()
                != 1) {
            throw Failure.invalid("Name one thing to share: a link, --campaign, --tag or --folder.");
        }
        Fields request = new Fields()
                .with("link", share.link)
                .with("domain", share.domain)
                .with("campaignId", share.campaign == null ? null : NameLookup.campaignId(api(), share.campaign))
                .with("tag", share.tag)
                .with("folder", share.folder)
                .with("expiresAt", future(share.expiresAt));
        JsonNode made = api().post("/v1/shares").body(request).send();
        output().done(made, made.path("url").asText());
        if (!output().json()) {
            terminal()
                    .note("Anyone with this address can read the report. To stop that: waypost shares end "
                            + made.path("id").asText());
        }
    }

    @Command(description = "List shares, newest first.")
    void list(@Mixin Paging paging) {
        paging.print(output(), api().get("/v1/shares"), "shares", "id", "kind", "name", "state", "expiresAt");
    }

    @Command(description = "Show a share, with its address.")
    void show(@Parameters(paramLabel = "SHARE_ID", description = "As `shares list` shows it.") String id) {
        output().show(api().get(SHARE, id).send());
    }

    @Command(description = "Stop a share's address, at once.")
    void end(
            @Parameters(paramLabel = "SHARE_ID", description = "As `shares list` shows it.") String id,
            @Mixin Confirmation confirmation) {
        JsonNode share = api().get(SHARE, id).send();
        String name = "'" + share.path("name").asText() + "'";
        confirmation.require(output(), share, "End the share of " + name + "? Its address stops working for good.");
        output().done(api().delete(SHARE, id).send(), "Ended the share of " + name + ".");
    }
}
