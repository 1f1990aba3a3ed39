package waypost.kit.traffic;

import java.util.List;
import java.util.SplittableRandom;

/**
 * A seeded crowd for benchmarks, mostly on phones. One in five is in an app's own browser, whose agent names the model
 * and the build, so that agents keep arriving that no cache has seen. One in twelve is a bot.
 */
public final class Crowd {
    private static final String WEBKIT = " AppleWebKit/537.36 (KHTML, like Gecko) ";
    private static final List<String> BOTS = List.of(
            Client.LINK_PREVIEW,
            "facebookexternalhit/1.1",
            "TelegramBot (like TwitterBot)",
            "python-requests/2.32.3",
            "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)");
    private static final List<String> COUNTRIES = List.of("IN", "IN", "IN", "IN", "US", "GB", "AE", "SG", "BR", "DE");

    private final SplittableRandom random;

    public Crowd(long seed) {
        this.random = new SplittableRandom(seed);
    }

    public Client next() {
        return Client.phone(random.nextInt(1 << 24))
                .using(agent())
                .in(COUNTRIES.get(random.nextInt(COUNTRIES.size())), "City " + popular(2000))
                .referredBy(random.nextInt(3) == 0 ? "https://site" + popular(500) + ".example/page" : "");
    }

    public static boolean isBot(Client client) {
        return BOTS.contains(client.agent());
    }

    private String agent() {
        int share = random.nextInt(100);
        String chrome = "Chrome/" + (140 - popular(40)) + ".0.";
        if (share < 8) {
            return BOTS.get(random.nextInt(BOTS.size()));
        }
        if (share < 28) {
            return "Mozilla/5.0 (Linux; Android " + (16 - popular(7)) + "; SM-A" + popular(1000)
                    + "F Build/UP1A.231005.007; wv)" + WEBKIT
                    + "Version/4.0 " + chrome + "6778.135 Mobile Safari/537.36"
                    + (share < 20 ? "" : " [FB_IAB/FB4A;FBAV/" + (500 - popular(20)) + ".0.0.46.109;]");
        }
        if (share < 48) {
            int minor = popular(8);
            return "Mozilla/5.0 (iPhone; CPU iPhone OS 18_" + minor
                    + " like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18." + minor
                    + " Mobile/15E148 Safari/604.1";
        }
        return share < 58
                ? "Mozilla/5.0 (Windows NT 10.0; Win64; x64)" + WEBKIT + chrome + "0.0 Safari/537.36"
                : "Mozilla/5.0 (Linux; Android 10; K)" + WEBKIT + chrome + "0.0 Mobile Safari/537.36";
    }

    /** A rank below the bound, by Zipf's law. */
    private int popular(int bound) {
        return (int) Math.pow(bound + 1.0, random.nextDouble()) - 1;
    }
}
