package waypost.cli.stats;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Failure;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.LinkName;
import waypost.cli.command.NameLookup;

@Command(
        name = "stats",
        description = "Chart the clicks of the brand, a campaign or a link.",
        footer = {
            "  waypost stats --from 7d",
            "  waypost stats summer-sale --from 24h --group-by city",
            "  waypost stats --campaign Diwali --top 20 --csv"
        })
public final class Stats extends ApiCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "LINK", description = LinkName.HELP)
    private @Nullable String link;

    @Option(names = "--domain", paramLabel = "HOST", description = LinkName.DOMAIN_HELP)
    private @Nullable String domain;

    @Option(names = "--campaign", paramLabel = "CAMPAIGN", description = NameLookup.CAMPAIGN_HELP)
    private @Nullable String campaign;

    @Option(
            names = "--top",
            paramLabel = "N",
            arity = "0..1",
            fallbackValue = "10",
            description = "List the most clicked links instead: 10, or up to 100.")
    private @Nullable Integer top;

    @Mixin
    private StatsOptions options = new StatsOptions();

    @Override
    public void run() {
        if (link != null && (campaign != null || top != null)) {
            throw Failure.invalid("A link's report takes no --campaign or --top.");
        } else if (link == null && domain != null) {
            throw Failure.invalid("--domain goes with a link's code.");
        } else if (link != null) {
            options.report(this, LinkName.call(api(), "GET", "/stats", link, domain));
        } else if (top != null) {
            options.topLinks(this, ofSubject("/stats/links").query("limit", top));
        } else {
            options.report(this, ofSubject("/stats"));
        }
    }

    private ApiCall ofSubject(String route) {
        return campaign == null
                ? api().get("/v1" + route)
                : api().get("/v1/campaigns/{}" + route, NameLookup.campaignId(api(), campaign));
    }
}
