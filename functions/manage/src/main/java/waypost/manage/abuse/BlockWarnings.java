package waypost.manage.abuse;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.management.abuse.BlockTarget;
import waypost.management.api.Warning;
import waypost.management.text.Plural;
import waypost.management.url.FeedSettings;

/** Words what a block does, for an operator who is about to place it. */
final class BlockWarnings {
    static final Warning NOT_COUNTED = new Warning(
            "not_counted",
            "Waypost could not count the links that the block covers, or tell whether other blocks stop them.");

    /** How most countries name the parts of their top-level name, as in co.uk and com.br. */
    private static final Pattern COUNTRY_SUFFIX = Pattern.compile(
            "(ac|co|com|edu|firm|gen|go|gob|gov|ind|ltd|me|mil|ne|net|nic|or|org|plc|res|sch)\\.[a-z]{2}");

    private BlockWarnings() {}

    /** For a host under which unrelated owners have their sites. */
    static Optional<Warning> ofManyOwners(BlockTarget target) {
        String host = target.id();
        if (target.scope() != BlockTarget.Scope.HOST || host.startsWith("[")) {
            return Optional.empty();
        }
        boolean topLevel = !host.contains(".");
        if (topLevel || COUNTRY_SUFFIX.matcher(host).matches()) {
            return Optional.of(new Warning(
                    "whole_suffix",
                    "“" + host + "” is a whole " + (topLevel ? "top-level name" : "public suffix")
                            + ". The block covers every site that ends in ." + host + ", for every brand."));
        }
        return FeedSettings.isKnownToBeShared(host)
                ? Optional.of(new Warning(
                        "shared_host",
                        "Many unrelated owners have pages on " + host
                                + ", and the block covers them all. A block on one page may be enough."))
                : Optional.empty();
    }

    /** {@code phrase} names the target. There is no count if it failed. */
    static List<Warning> ofReach(BlockTarget target, String phrase, BlockReach.@Nullable Count count) {
        String links = switch (target.scope()) {
            case LINK -> phrase;
            case CAMPAIGN, BRAND -> "every link of " + phrase + ", and any that it makes later";
            case HOST -> "every link that leads to " + phrase + " or its subdomains, and refuses new ones";
            case PAGE -> "every link that leads to " + phrase + ", and refuses new ones";
        };
        String stops = "This stops " + links + ".";
        if (count == null) {
            return List.of(new Warning("stops_links", stops), NOT_COUNTED);
        }
        String found = count.covered().links() == 0
                ? "A quick count, which can miss some, found no such links"
                : "That is " + count.covered().phrase() + " now";
        String imported =
                count.imports() == 0 ? "" : ", besides those in " + Plural.of(count.imports(), "imported file");
        return List.of(new Warning("stops_links", stops + " " + found + imported + "."));
    }

    static Warning ofReplacedReason(String old) {
        return new Warning("reason_replaced", "It was blocked already. The new reason replaces “" + old + "”.");
    }

    static Warning ofBlockedOtherwise(long links) {
        return new Warning(
                "still_blocked",
                "Other blocks still stop at least " + Plural.of(links, "link") + " that this one covers.");
    }
}
