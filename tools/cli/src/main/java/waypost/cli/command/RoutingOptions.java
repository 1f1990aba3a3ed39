package waypost.cli.command;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.Failure;
import waypost.cli.client.Fields;

/** The options that route a link, or all the links of a campaign. */
public final class RoutingOptions {
    private static final Set<String> LIST_CONDITIONS = Set.of("countries", "os", "languages");

    @Option(names = "--fallback", paramLabel = "URL", description = "Where a link leads once it has expired.")
    private @Nullable String fallback;

    @Option(names = "--utm", paramLabel = "NAME=VALUE", description = "source, medium, campaign, term or content.")
    private @Nullable Map<String, String> utm;

    @Option(
            names = "--rule",
            paramLabel = "'IF... URL'",
            description =
                    "Send some viewers elsewhere. IF is countries=IN,LK or os=ios or languages=hi or from=TIME or until=TIME. The first rule that matches decides.")
    private @Nullable List<String> rules;

    @Option(
            names = "--split",
            paramLabel = "'NAME WEIGHT URL'",
            description = "One variant of an A/B split. Repeat it.")
    private @Nullable List<String> split;

    @Option(names = "--redirect-status", paramLabel = "STATUS", description = "301, 302 (the default), 307 or 308.")
    private @Nullable Integer redirectStatus;

    @Option(
            names = "--forward-query",
            arity = "1",
            paramLabel = "true|false",
            description = "Whether a tap's query goes on to the destination. Default: true.")
    private @Nullable Boolean forwardQuery;

    public Fields addTo(Fields request, ApiCommand command) {
        return request.with("fallback", fallback)
                .with("utm", utm)
                .with(
                        "rules",
                        rules == null
                                ? null
                                : rules.stream()
                                        .map(rule -> rule(rule, command))
                                        .toList())
                .with(
                        "split",
                        split == null
                                ? null
                                : split.stream().map(RoutingOptions::variant).toList())
                .with("redirectStatus", redirectStatus)
                .with("forwardQuery", forwardQuery);
    }

    private static Fields rule(String text, ApiCommand command) {
        Fields rule = new Fields();
        Set<String> seen = new HashSet<>();
        String rest = text.strip();
        while (rest.matches("(?s)[A-Za-z]+=\\S+\\s.*")) {
            String[] condition = rest.split("\\s+", 2)[0].split("=", 2);
            if (!seen.add(condition[0])) {
                throw Failure.invalid("--rule has " + condition[0] + " twice. Join its values with commas.");
            } else if (LIST_CONDITIONS.contains(condition[0])) {
                rule.with(condition[0], List.of(condition[1].split(",")));
            } else if (condition[0].matches("from|until")) {
                rule.with(condition[0], command.future(When.parse(condition[1])));
            } else {
                throw Failure.invalid(
                        "--rule has no condition '" + condition[0] + "'. Use countries, os, languages, from or until.");
            }
            rest = rest.split("\\s+", 2)[1];
        }
        if (seen.isEmpty()) {
            throw Failure.invalid(
                    "--rule takes conditions and then a destination: 'os=ios countries=IN https://shop.example/app'");
        }
        return rule.with("destination", rest);
    }

    private static Fields variant(String text) {
        String[] parts = text.strip().split("\\s+", 3);
        if (parts.length < 3 || !parts[1].matches("[0-9]{1,9}")) {
            throw Failure.invalid("--split takes a name, a weight and a destination: 'a 50 https://shop.example/a'");
        }
        return new Fields()
                .with("name", parts[0])
                .with("weight", Long.valueOf(parts[1]))
                .with("destination", parts[2]);
    }
}
