package waypost.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import waypost.campaign.Campaign;
import waypost.campaign.Template;
import waypost.dynamo.FixedItems;
import waypost.home.Settings;
import waypost.http.Reply;
import waypost.http.Request;
import waypost.json.Json;
import waypost.lambda.HttpEvents;
import waypost.lambda.PowertoolsMetrics;
import waypost.link.Birth;
import waypost.link.Code;
import waypost.link.Destination;
import waypost.link.Domain;
import waypost.link.Hold;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.link.Os;
import waypost.link.Routing;
import waypost.link.Rule;
import waypost.link.Standing;
import waypost.link.Terms;
import waypost.link.Utm;
import waypost.link.Variant;
import waypost.stop.StopList;
import waypost.storage.Item;
import waypost.storage.Tables;

/** Runs made-up taps through a handler of their own, so that a snapshot holds the request path loaded and compiled. */
final class Rehearsal {
    private static final int ROUNDS = 3000;
    private static final String EVENT = """
            {"rawPath": "/CODE", "rawQueryString": "", "isBase64Encoded": false,
             "requestContext": {"http": {"method": "GET", "sourceIp": "192.0.2.1"}},
             "headers": {"x-waypost-secret": "rehearsal", "x-waypost-host": "rehearsal.invalid", "x-waypost-country": "IN",
                         "x-waypost-os": "android", "x-waypost-language": "hi", "x-waypost-address": "192.0.2.1"}}""";

    private Rehearsal() {}

    /** The handler remembers what it has read for a few seconds, and so is replaced for each round. */
    static void run(Duration limit) {
        Settings settings = new Settings(Map.of("ORIGIN_SECRETS", "rehearsal", "SHARED_HOSTS", "rehearsal.invalid"));
        Tables tables = FixedItems.asTables(items(), Clock.systemUTC());
        Priming.repeat(ROUNDS, limit, () -> {
            RedirectHandler handler =
                    new RedirectHandler(tables, settings, Clock.systemUTC(), new PowertoolsMetrics(settings));
            for (String code : List.of("plain", "personal", "routed", "unknown")) {
                tap(code, handler::answer);
            }
        });
    }

    /** Loads the classes that read events and stored documents, which takes about as long as building the SDK's client. */
    static void loadReaders() {
        Json.prepare(Link.class);
        tap("unknown", _ -> Caching.atMost(Caching.USUAL, Reply.empty(302)));
    }

    private static void tap(String code, Function<Request, Reply> handler) {
        try {
            Request request = HttpEvents.read(
                    new ByteArrayInputStream(EVENT.replace("CODE", code).getBytes(UTF_8)));
            HttpEvents.write(handler.apply(request), OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Item> items() {
        Instant later = Instant.now().plus(Duration.ofDays(1));
        Destination to = new Destination("https://shop.invalid/sale?a=1");
        Routing routing = new Routing(
                302,
                true,
                new Utm("sms", null, null, null, null),
                List.of(new Rule(List.of("GB"), List.of(Os.IOS), List.of("en"), null, later, to)),
                List.of(new Variant("a", 1, to), new Variant("b", 1, to)),
                to);
        Campaign.Plan plan = new Campaign.Plan("Rehearsal", new Template("https://shop.invalid/?c={id}"), later, later);
        String entry = StopList.hostEntry("blocked.invalid");
        int bucket = StopList.bucketOf(entry);
        return List.of(
                link("plain", Terms.to(to)),
                link("personal", Terms.personal("rehearsal", Map.of("id", "7"))),
                link(
                        "routed",
                        new Terms(to, null, Map.of(), null, later, "Rehearsal", List.of("tag"), routing, null, 1L)),
                new Campaign(
                                "rehearsal",
                                "rehearsal",
                                Domain.SHARED,
                                null,
                                List.of("id"),
                                later,
                                plan,
                                Standing.GOOD,
                                1)
                        .toItem(),
                Item.of(StopList.HEAD, new StopList.Head(Map.of(bucket, 1L), 1)),
                Item.of(
                        StopList.bucketKey(bucket),
                        new StopList.Part(1, Map.of(entry, new Hold("rehearsal", "Rehearsal")))));
    }

    private static Item link(String code, Terms terms) {
        Birth birth = new Birth("rehearsal", Instant.now(), null, null, null);
        return Link.born(new LinkKey(Domain.SHARED, new Code(code)), "rehearsal", birth, terms)
                .toItem();
    }
}
