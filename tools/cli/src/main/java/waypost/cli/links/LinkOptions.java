package waypost.cli.links;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.RoutingOptions;
import waypost.cli.command.When;

/** What both {@code create} and {@code edit} can set. */
final class LinkOptions {
    @Option(names = "--title", paramLabel = "TEXT", description = "A name for the link, which viewers never see.")
    private @Nullable String title;

    @Option(names = "--tag", paramLabel = "TAG", description = "Repeat it for more tags.")
    private @Nullable List<String> tags;

    @Option(names = "--folder", paramLabel = "NAME", description = "Without one, a link is in its campaign's folder.")
    private @Nullable String folder;

    @Option(
            names = "--external-id",
            paramLabel = "ID",
            description = "Your own id for the link, which no other may have.")
    private @Nullable String externalId;

    @Option(names = "--expires-at", paramLabel = "TIME", description = "Such as 2027-01-31, '2027-01-31 19:00' or 30d.")
    private @Nullable When expiresAt;

    @Option(names = "--max-clicks", paramLabel = "N", description = "Expire shortly after this many clicks.")
    private @Nullable Long maxClicks;

    @Option(
            names = "--password",
            paramLabel = "TEXT",
            arity = "0..1",
            interactive = true,
            prompt = "Password: ",
            description = "Ask viewers for it. Without TEXT, you type it unseen.")
    private @Nullable String password;

    @Option(names = "--sender", paramLabel = "HEADER", description = "An SMS sender header, for the path /HEADER/CODE.")
    private @Nullable String sender;

    @Option(
            names = "--value",
            paramLabel = "NAME=VALUE",
            description = "Fills a placeholder of the campaign's template.")
    private @Nullable Map<String, String> values;

    @Option(
            names = "--metadata",
            paramLabel = "NAME=VALUE",
            description = "For your own systems. It comes with the link's events. Repeat it.")
    private @Nullable Map<String, String> metadata;

    @Mixin
    private PreviewAndAppOptions previewAndApp = new PreviewAndAppOptions();

    @Mixin
    private RoutingOptions routing = new RoutingOptions();

    Fields fields(ApiCommand command) {
        return routing.addTo(
                previewAndApp
                        .addTo(new Fields())
                        .with("metadata", metadata)
                        .with("title", title)
                        .with("tags", tags)
                        .with("folder", folder)
                        .with("externalId", externalId)
                        .with("expiresAt", command.future(expiresAt))
                        .with("maxClicks", maxClicks)
                        .with("password", password)
                        .with("sender", sender)
                        .with("values", values),
                command);
    }
}
