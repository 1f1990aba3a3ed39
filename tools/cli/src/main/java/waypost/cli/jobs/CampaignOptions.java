package waypost.cli.jobs;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.RoutingOptions;
import waypost.cli.command.When;

/** What {@code create}, {@code import} and {@code edit} can all set. */
final class CampaignOptions {
    /** The options that cannot change once a campaign is made. */
    static final class Fixed {
        @Option(names = "--domain", paramLabel = "HOST", description = "One of the brand's verified domains.")
        private @Nullable String domain;

        @Option(
                names = "--sender",
                paramLabel = "HEADER",
                description = "An SMS sender header, for the paths /HEADER/CODE.")
        private @Nullable String sender;
    }

    @Option(names = "--name", paramLabel = "NAME", description = "The campaign's name.")
    private @Nullable String name;

    @Option(
            names = "--destination",
            paramLabel = "TEMPLATE",
            description = "Such as 'https://shop.example/sale?c={customer_id}'. Each {name} is a column of the file.")
    private @Nullable String destination;

    @Option(
            names = "--send-at",
            paramLabel = "TIME",
            description = "When the messages go out, such as '2027-01-31 19:00'.")
    private @Nullable When sendAt;

    @Option(
            names = "--expires-at",
            paramLabel = "TIME",
            description = "Default: 90 days after the send, or after creation.")
    private @Nullable When expiresAt;

    @Option(
            names = "--key-column",
            paramLabel = "COLUMN",
            description = "The column that identifies a recipient, who then gets the same link from any file.")
    private @Nullable String keyColumn;

    @Option(
            names = "--segment",
            paramLabel = "COLUMN",
            description = "A column such as city, by which reports can be cut. Repeat it for up to 5.")
    private @Nullable List<String> segments;

    @Option(names = "--folder", paramLabel = "NAME", description = "A folder to file the campaign under.")
    private @Nullable String folder;

    @Mixin
    private RoutingOptions routing = new RoutingOptions();

    Fields changes(ApiCommand command) {
        return routing.addTo(
                new Fields()
                        .with("name", name)
                        .with("destination", destination)
                        .with("sendAt", command.future(sendAt))
                        .with("expiresAt", command.future(expiresAt))
                        .with("keyColumn", keyColumn)
                        .with("segments", segments)
                        .with("folder", folder),
                command);
    }

    Fields newCampaign(ApiCommand command, Fixed fixed) {
        return changes(command).with("domain", fixed.domain).with("sender", fixed.sender);
    }

    /** Of a new campaign, which {@link #isComplete} has shown to have one. */
    String name() {
        return requireNonNull(name);
    }

    boolean isComplete() {
        return name != null && destination != null;
    }

    boolean isEmpty(ApiCommand command, Fixed fixed) {
        return newCampaign(command, fixed).isEmpty();
    }
}
