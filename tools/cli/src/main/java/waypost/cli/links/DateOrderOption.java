package waypost.cli.links;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.Fields;

/** The option of a command that reads dates from a file of links. */
final class DateOrderOption {
    @Option(names = "--date-order", paramLabel = "dmy|mdy", description = "How to read a date such as 01/02/2026.")
    private @Nullable String dateOrder;

    Fields addTo(Fields request) {
        return request.with("dateOrder", dateOrder);
    }
}
