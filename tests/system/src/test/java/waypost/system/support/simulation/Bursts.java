package waypost.system.support.simulation;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import waypost.core.link.Link;
import waypost.kit.traffic.Client;
import waypost.kit.traffic.LoggedTap;

/** Clients that open many personal links: scanners, and crowds behind one address. */
public final class Bursts {
    public static final String WINDOWS =
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%d.0.0.0 Safari/537.36";

    private Bursts() {}

    /** One address opens the links at a steady pace, as a phone or with a desktop agent that keeps changing. */
    public static List<Sent> steady(
            List<Link> links, String address, boolean phone, Instant start, Duration pace, Sent.Kind truth) {
        return IntStream.range(0, links.size())
                .mapToObj(i -> tap(
                        links.get(i),
                        address,
                        phone ? Client.ANDROID_CHROME : WINDOWS.formatted(120 + i % 12),
                        start.plus(pace.multipliedBy(i)),
                        truth))
                .toList();
    }

    /** People with one agent and address, who each tap a while after a message that reached them all at once. */
    public static List<Sent> crowd(
            List<Link> links, String address, String agent, Instant sent, Duration meanWait, Random random) {
        return links.stream()
                .map(link -> tap(
                        link,
                        address,
                        agent,
                        sent.plusMillis((long) (random.nextExponential() * meanWait.toMillis())),
                        Sent.Kind.CLICK))
                .toList();
    }

    public static List<Link> linksOf(World world, String brandId, int count) {
        return world.personalLinks().stream()
                .filter(link -> link.brandId().equals(brandId))
                .limit(count)
                .toList();
    }

    private static Sent tap(Link link, String address, String agent, Instant at, Sent.Kind truth) {
        LoggedTap tap =
                LoggedTap.of(at, World.pathOf(link), Client.phone(0).at(address).using(agent));
        return new Sent(tap, link, truth, agent.equals(Client.ANDROID_CHROME) ? "mobile" : "desktop", "direct");
    }
}
