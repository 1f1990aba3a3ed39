package waypost.cli.links;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.ApiCall;
import waypost.cli.command.Output;
import waypost.cli.command.Paging;

/** The filters of a list of links. */
public final class SearchOptions {
    @Parameters(index = "0+", arity = "0..*", paramLabel = "WORDS", description = "Text to look for in the links.")
    private @Nullable List<String> words;

    @Option(names = "--tag", paramLabel = "TAG", description = "Only links with this tag.")
    private @Nullable String tag;

    @Option(names = "--folder", paramLabel = "NAME", description = "Only links in this folder.")
    private @Nullable String folder;

    @Option(
            names = "--campaign",
            paramLabel = "CAMPAIGN",
            description = "Only this campaign's. Links from its files are listed only with this.")
    private @Nullable String campaign;

    @Option(
            names = "--state",
            paramLabel = "STATE",
            description = "active, expired, deactivated, suspicious, blocked or deleted.")
    private @Nullable String state;

    @Option(names = "--domain", paramLabel = "HOST", description = "Only links on this domain.")
    private @Nullable String domain;

    @Option(names = "--created-by", paramLabel = "KEY_ID", description = "Only links that this key made.")
    private @Nullable String createdBy;

    @Option(names = "--external-id", paramLabel = "ID", description = "Only the link with this id of yours.")
    private @Nullable String externalId;

    @Option(names = "--code", paramLabel = "LINK", description = "Only the link with this code or short URL.")
    private @Nullable String code;

    @Option(names = "--sort", paramLabel = "ORDER", description = "created, the default, or clicks over all time.")
    private String sort = "created";

    @Mixin
    private Paging paging = new Paging();

    public void print(Output output, ApiCall list, UnaryOperator<String> campaignIds) {
        list.query("q", words == null ? null : String.join(" ", words))
                .query("tag", tag)
                .query("folder", folder)
                .query("state", state)
                .query("domain", domain)
                .query("createdBy", createdBy)
                .query("externalId", externalId)
                .query("code", code)
                // A request that names its order may be told to wait, and then gets a complete search.
                .query("sort", sort)
                .query("campaignId", campaign == null ? null : campaignIds.apply(campaign));
        Stream<String> columns = Stream.concat(
                Stream.of("shortUrl", "state", "title", "destination"),
                Stream.of("clicks").filter(sort::equalsIgnoreCase));
        paging.print(output, list, "links", columns.toArray(String[]::new));
    }
}
