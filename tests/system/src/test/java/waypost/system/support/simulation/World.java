package waypost.system.support.simulation;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.storage.Item;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.kit.traffic.Client;
import waypost.kit.traffic.LoggedTap;
import waypost.kit.traffic.TestLinks;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;

/** Two brands in awkward zones, each with a hot link, a few quiet ones and a campaign, and the people who tap them. */
public final class World {
    private static final List<String> ZONES = List.of("Asia/Kolkata", "America/St_Johns");
    private static final List<String> CITIES = List.of("Pune", "São Paulo", "मुंबई", "O'Fallon", "");
    private static final String DESKTOP = "Mozilla/5.0 (X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0";
    private static final long AMAZON = 16_509;

    private final Random random;
    private final List<Brand> brands = new ArrayList<>();
    private final List<Link> hot = new ArrayList<>();
    private final List<Link> quiet = new ArrayList<>();
    private final List<Link> personal = new ArrayList<>();

    World(Tables tables, Random random, int personalLinks) {
        this.random = random;
        List<Item> items = new ArrayList<>();
        for (int b = 0; b < ZONES.size(); b++) {
            Brand brand = new Brand(
                    "brd_" + b,
                    "Brand " + b,
                    List.of("*"),
                    List.of(),
                    zoneOf("brd_" + b),
                    null,
                    1000,
                    null,
                    null,
                    Instant.EPOCH);
            Campaign campaign = TestLinks.campaign(brand.id(), "cmp_" + b, b == 0 ? "SHOPIN" : null);
            brands.add(brand);
            tables.write(new BrandRepository(tables).insert(brand));
            items.add(campaign.toItem());
            hot.add(TestLinks.single(brand.id(), "Poster-Number-" + b));
            for (int n = b; n < 20; n += ZONES.size()) {
                quiet.add(TestLinks.single(brand.id(), TestLinks.code('q', n)));
            }
            for (int n = b; n < personalLinks; n += ZONES.size()) {
                personal.add(TestLinks.personal(campaign, TestLinks.code('p', n)));
            }
        }
        Stream.of(hot, quiet, personal).flatMap(List::stream).map(Link::toItem).forEach(items::add);
        tables.writeEach(items.stream().<Write>map(Write.Put::new).toList());
    }

    public List<Brand> brands() {
        return brands;
    }

    public List<Link> personalLinks() {
        return personal;
    }

    public static ZoneId zoneOf(String brandId) {
        return ZoneId.of(ZONES.get(Integer.parseInt(brandId.substring("brd_".length()))));
    }

    /** The path at which a link answers. */
    public static String pathOf(Link link) {
        return ("cmp_0".equals(link.settings().campaignId()) ? "/SHOPIN/" : "/")
                + link.key().code().text();
    }

    /** A random request. A personal link is always opened by its own recipient, so no rule of timing applies. */
    Sent tap(Instant at) {
        int share = random.nextInt(10);
        int recipient = random.nextInt(personal.size());
        Link link = share < 5 ? personal.get(recipient) : pick(share < 9 ? hot : quiet);
        int person = share < 5 ? recipient : personal.size() + random.nextInt(personal.size());
        boolean desktop = person % 5 == 0;
        String referrer = random.nextBoolean() ? "direct" : "site" + random.nextInt(8) + ".example";
        Client client = Client.phone(person)
                .using(desktop ? DESKTOP : Client.ANDROID_CHROME)
                .in("IN", pick(CITIES))
                .referredBy(referrer.equals("direct") ? "" : "https://" + referrer + "/a?b=c");
        String path = pathOf(link) + pick(List.of("", "", "", ".", "/", "?utm_source=a%20b", "%E0%A5%A4"));
        LoggedTap tap = LoggedTap.of(at, path, client).inVariant(pick(List.of("", "a", "b")));
        BiFunction<LoggedTap, Sent.Kind, Sent> sent =
                (logged, kind) -> new Sent(logged, link, kind, desktop ? "desktop" : "mobile", referrer);
        return switch (random.nextInt(40)) {
            case 0 -> sent.apply(tap.answered("HEAD", 302), Sent.Kind.BOT);
            case 1 -> sent.apply(LoggedTap.of(at, path, client.using(Client.LINK_PREVIEW)), Sent.Kind.BOT);
            case 2 -> sent.apply(LoggedTap.of(at, path, client.onNetwork(AMAZON)), Sent.Kind.BOT);
            case 3 -> sent.apply(tap.asHopToHttps(), Sent.Kind.NEITHER);
            case 4 ->
                sent.apply(tap.answered("GET", pick(List.of(0, 200, 303, 403, 410, 429, 503))), Sent.Kind.NEITHER);
            case 5 -> sent.apply(tap.answered("POST", 303), Sent.Kind.CLICK);
            case 6 -> sent.apply(tap.answered("GET", pick(List.of(301, 307, 308))), Sent.Kind.CLICK);
            default -> sent.apply(tap, Sent.Kind.CLICK);
        };
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
