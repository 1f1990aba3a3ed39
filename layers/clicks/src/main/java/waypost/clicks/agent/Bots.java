package waypost.clicks.agent;

import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The bot rules that need one line alone, so that a retry gives the same verdict. */
public final class Bots {
    /** Stored with each click. Raise it with any change to the rules, their word lists or ua-parser's version. */
    public static final int VERSION = 2;

    /**
     * Networks of servers, by autonomous system number. Cloudflare, Akamai and Fastly are left out on purpose: iCloud
     * Private Relay and WARP send people through them.
     */
    private static final Set<Long> HOSTING_NETWORKS = Set.of(
            16509L, 14618L, // Amazon
            15169L, 396982L, // Google
            8075L, // Microsoft
            32934L, // Meta
            31898L, // Oracle
            36351L, // IBM
            45102L, 37963L, // Alibaba
            132203L, 45090L, // Tencent
            14061L, // DigitalOcean
            24940L, // Hetzner
            16276L, // OVH
            63949L, // Linode
            20473L, // Vultr
            12876L, // Scaleway
            51167L); // Contabo

    private Bots() {}

    /** Why a request is a bot's, if it is: {@code method}, {@code agent-name}, {@code agent-shape} or {@code hosting}. */
    public static Optional<String> reason(String method, String agent, @Nullable Long asn) {
        return reason(method, Agent.of(agent), asn);
    }

    public static Optional<String> reason(String method, Agent agent, @Nullable Long asn) {
        if (method.equals("HEAD")) {
            return Optional.of("method");
        }
        if (agent.botReason() != null) {
            return Optional.of(agent.botReason());
        }
        return asn != null && HOSTING_NETWORKS.contains(asn) ? Optional.of("hosting") : Optional.empty();
    }
}
