package waypost.cli.stats;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
            "  waypost stats --campaign Diwali --top 20 --csv",
            "  waypost stats --from 24h --city Mumbai --device mobile --interval hour",
            "  waypost stats --from 7d --tag diwali --breakdowns channel,city --compare",
            "",
            "A repeated filter means any of its values. Different filters must all hold."
        })
public final class Stats extends ApiCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "LINK", description = LinkName.HELP)
    private @Nullable String link;

    @Option(
            names = "--domain",
            paramLabel = "HOST",
            description = "The domain of a link's code. Without a link, a filter.")
    private List<String> domains = new ArrayList<>();

    @Option(
            names = "--campaign",
            paramLabel = "CAMPAIGN",
            description = NameLookup.CAMPAIGN_HELP + " Several are a filter.")
    private List<String> campaigns = new ArrayList<>();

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
        if (link != null) {
            ofLink(link);
            return;
        }
        List<String> campaignIds = campaigns.stream()
                .map(name -> NameLookup.campaignId(api(), name))
                .toList();
        // A campaign's own report has its click rate, but takes no filter by domain.
        boolean ofCampaign = campaignIds.size() == 1 && domains.isEmpty();
        String route = top == null ? "/stats" : "/stats/links";
        ApiCall call =
                ofCampaign ? api().get("/v1/campaigns/{}" + route, campaignIds.getFirst()) : api().get("/v1" + route);
        Map<String, List<String>> filters =
                ofCampaign ? Map.of() : Map.of("campaignId", campaignIds, "domain", domains);
        if (top == null) {
            options.report(this, call, filters);
        } else {
            options.topLinks(this, call.query("limit", top), filters);
        }
    }

    private void ofLink(String code) {
        if (!campaigns.isEmpty() || top != null) {
            throw Failure.invalid("A link's report takes no --campaign or --top.");
        } else if (domains.size() > 1) {
            throw Failure.invalid("A link's code takes one --domain.");
        }
        options.report(
                this, LinkName.call(api(), "GET", "/stats", code, domains.isEmpty() ? null : domains.getFirst()));
    }
}
