package waypost.management.link;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.http.Problem;
import waypost.core.link.LinkSettings;

/** Keeps each sender header that a link has had, since each makes an address that may be in print. */
public final class FormerSenders {
    public static final int MAX = 250;

    private FormerSenders() {}

    /**
     * The settings, answering under other headers too. Empty text stands for the address that has none.
     *
     * @param campaign whose header the link takes if it has none of its own
     */
    public static LinkSettings keep(LinkSettings settings, @Nullable Campaign campaign, Stream<String> senders) {
        String current = settings.sender() == null && campaign != null ? campaign.sender() : settings.sender();
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        seen.add(requireNonNullElse(current, ""));
        List<String> former = senders.filter(seen::add).toList();
        if (former.size() > MAX) {
            throw Problem.invalid(
                    "sender",
                    "a link keeps at most " + MAX + " earlier addresses; use a header that it has had before");
        }
        return settings.withFormerSenders(former);
    }
}
