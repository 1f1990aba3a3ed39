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
import waypost.core.backend.NoMetrics;
import waypost.core.backend.Settings;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.Shares;
import waypost.core.campaign.Template;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.http.Reply;
import waypost.core.link.AppTargets;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkPreview;
import waypost.core.link.LinkSettings;
import waypost.core.routing.Os;
import waypost.core.routing.Routing;
import waypost.core.routing.Rule;
import waypost.core.routing.Utm;
import waypost.core.routing.Variant;
import waypost.core.stop.Hold;
import waypost.core.stop.Restrictions;
import waypost.core.stop.StopList;
import waypost.core.storage.Item;
import waypost.core.storage.Tables;
import waypost.lambda.DynamoTables;
import waypost.lambda.HttpEvents;
import waypost.lambda.PrimingStages;
import waypost.lambda.RehearsalTransport;

/** Runs made-up taps through a handler of their own, so that a snapshot holds the request path loaded and compiled. */
final class Rehearsal {
    private static final int ROUNDS = 3000;
    private static final String EVENT = """
            {"rawPath": "/CODE", "rawQueryString": "", "isBase64Encoded": false,
             "requestContext": {"http": {"method": "GET", "sourceIp": "192.0.2.1"}},
             "headers": {"x-waypost-secret": "rehearsal", "x-waypost-host": "rehearsal.invalid", "x-waypost-country": "IN",
                         "x-waypost-os": "android", "x-waypost-language": "hi", "x-waypost-address": "192.0.2.1",
                         "x-waypost-client": "CLIENT"}}""";

    private final Settings settings = RehearsalTransport.settings();
    private final Tables tables = DynamoTables.through(new RehearsalTransport(), settings, Clock.systemUTC());

    Rehearsal() {
        items().forEach(tables::put);
    }

    static void run(Duration limit) {
        PrimingStages.rehearse(ROUNDS, limit, new Rehearsal()::round);
    }

    /** The handler remembers what it has read for a few seconds, and so is replaced for each round. */
    List<Reply> round() {
        RedirectHandler handler = new RedirectHandler(tables, settings, Clock.systemUTC(), new NoMetrics());
        return List.of(
                tap("plain", "-", handler),
                tap("personal", "-", handler),
                tap("routed", "-", handler),
                tap("app", "webview", handler),
                tap("app", "robot", handler),
                tap("unknown", "-", handler));
    }

    private static Reply tap(String code, String client, RedirectHandler handler) {
        try {
            byte[] event = EVENT.replace("CODE", code).replace("CLIENT", client).getBytes(UTF_8);
            Reply reply = handler.answer(HttpEvents.read(new ByteArrayInputStream(event)));
            HttpEvents.write(reply, OutputStream.nullOutputStream());
            return reply;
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
        CampaignSettings settings = new CampaignSettings(
                "Rehearsal",
                new Template("https://shop.invalid/?c={id}"),
                later,
                later,
                routing,
                null,
                List.of(),
                null,
                false);
        String entry = StopList.hostEntry("blocked.invalid");
        int bucket = StopList.bucketOf(entry);
        return List.of(
                link("plain", LinkSettings.to(to)),
                link("personal", LinkSettings.personal("rehearsal", Map.of("id", "7"))),
                link(
                        "routed",
                        LinkSettings.builder()
                                .destination(to)
                                .expiresAt(later)
                                .title("Rehearsal")
                                .tags(List.of("tag"))
                                .routing(routing)
                                .maxClicks(1L)
                                .build()),
                link(
                        "app",
                        LinkSettings.builder()
                                .destination(to)
                                .app(new AppTargets(new AppTargets.AndroidApp("shop://sale", "invalid.shop"), null))
                                .preview(new LinkPreview("Rehearsal", null, null))
                                .build()),
                new Campaign(
                                "rehearsal",
                                "rehearsal",
                                Domain.SHARED,
                                null,
                                List.of("id"),
                                later,
                                settings,
                                Restrictions.NONE,
                                1,
                                null,
                                Shares.of(routing.split()),
                                null)
                        .toItem(),
                Item.of(StopList.HEAD, new StopList.Head(Map.of(bucket, 1L), 1)),
                Item.of(
                        StopList.bucketKey(bucket),
                        new StopList.Part(1, Map.of(entry, new Hold("rehearsal", "Rehearsal")))));
    }

    private static Item link(String code, LinkSettings settings) {
        Creation creation = new Creation("rehearsal", Instant.now(), null, null, null);
        return Link.created(new LinkKey(Domain.SHARED, new Code(code)), "rehearsal", creation, settings)
                .toItem();
    }
}
