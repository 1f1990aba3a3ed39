package waypost.cli.demo;

import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import waypost.core.http.Percent;

/** Draws taps from a seed: busy evenings, quiet nights, mostly phones, and the bots that preview links. */
final class DemoVisitors {
    static final ZoneId ZONE = ZoneId.of("Asia/Kolkata");

    record Tap(Instant at, HttpRequest request) {}

    private record Visitor(String address, String agent, String country, String city) {}

    private record Choice(String value, int weight) {}

    private static final int[] BUSYNESS_BY_HOUR = {
        2, 1, 1, 1, 1, 2, 3, 5, 7, 8, 7, 7, 8, 8, 6, 6, 7, 9, 11, 12, 12, 10, 7, 4
    };
    private static final int BUSIEST = 12;
    private static final double BOT_SHARE = 0.05;
    private static final double RETURNING_SHARE = 0.2;

    private static final List<Choice> PLACES = choices("""
            24 IN Mumbai
            19 IN Bengaluru
            17 IN New Delhi
            10 IN Pune
            8 IN Hyderabad
            7 IN Kolkata
            6 IN Chennai
            3 IN Kochi
            3 AE Dubai
            2 GB London
            1 SG Singapore""");
    private static final List<Choice> BROWSERS = choices("""
            52 Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36
            12 Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) SamsungBrowser/28.0 Chrome/130.0.0.0 Mobile Safari/537.36
            21 Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1
            3 Mozilla/5.0 (iPad; CPU OS 17_7 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.7 Mobile/15E148 Safari/604.1
            7 Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36
            3 Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Safari/605.1.15
            2 Mozilla/5.0 (X11; Linux x86_64; rv:142.0) Gecko/20100101 Firefox/142.0""");
    private static final List<Choice> BOTS = choices("""
            5 WhatsApp/2.24.20.89 A
            3 facebookexternalhit/1.1
            1 TelegramBot (like TwitterBot)""");

    private final Random random = new Random(1);
    private final List<Tap> taps = new ArrayList<>();
    private final Instant start;
    private final Instant end;

    /** Taps begin an hour after {@code start}, when the links surely exist. */
    DemoVisitors(Instant start, Instant end) {
        this.start = start.plus(Duration.ofHours(1));
        this.end = end;
    }

    Instant evening(int daysAgo) {
        return LocalDate.ofInstant(end, ZONE)
                .minusDays(daysAgo)
                .atTime(19, 0)
                .atZone(ZONE)
                .toInstant();
    }

    Instant hoursAgo(int hours) {
        return end.minus(Duration.ofHours(hours)).truncatedTo(ChronoUnit.HOURS);
    }

    /** A link that is posted or printed, whose visitors take the queries in turn. An empty referrer or query is none. */
    void visits(String link, int visitors, List<String> referrers, String... queries) {
        for (int i = 0; i < visitors; i++) {
            String query = queries.length == 0 ? "" : queries[i % queries.length];
            visit(link + query, anyTime(), referrers.get(random.nextInt(referrers.size())));
        }
    }

    /** A personal link in a message: most taps come within an hour, and some days later. */
    void receives(String link, double chanceOfTap, Instant sentAt) {
        if (random.nextDouble() < chanceOfTap) {
            visit(link, sentAt.plusSeconds((long) (3600 * Math.exp(1.7 * random.nextGaussian()))), "");
        }
    }

    List<Tap> tapsBefore(Instant time) {
        return tapsBetween(Instant.MIN, time);
    }

    List<Tap> tapsFrom(Instant time) {
        return tapsBetween(time, end);
    }

    private List<Tap> tapsBetween(Instant from, Instant to) {
        return taps.stream()
                .filter(tap -> !tap.at().isBefore(from) && tap.at().isBefore(to))
                .sorted(Comparator.comparing(Tap::at))
                .toList();
    }

    private void visit(String link, Instant at, String referrer) {
        String[] place = pick(PLACES).split(" ", 2);
        // 198.18.0.0/15 is set aside for tests, so these addresses are nobody's.
        String address = "198.%d.%d.%d".formatted(18 + random.nextInt(2), random.nextInt(256), random.nextInt(1, 255));
        Visitor visitor =
                new Visitor(address, pick(random.nextDouble() < BOT_SHARE ? BOTS : BROWSERS), place[0], place[1]);
        tap(link, at, visitor, referrer);
        if (random.nextDouble() < RETURNING_SHARE) {
            tap(link, at.plusSeconds(random.nextInt(120, 7200)), visitor, referrer);
        }
    }

    private void tap(String link, Instant at, Visitor visitor, String referrer) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(link))
                .header("user-agent", visitor.agent())
                .header("x-forwarded-for", visitor.address())
                .header("cloudfront-viewer-country", visitor.country())
                .header("cloudfront-viewer-city", Percent.encodeComponent(visitor.city()));
        taps.add(new Tap(at, (referrer.isEmpty() ? request : request.header("referer", referrer)).build()));
    }

    /** A random time, which is likelier in the evening and late in the week. */
    private Instant anyTime() {
        while (true) {
            double through = random.nextDouble();
            Instant time = start.plusSeconds(
                    (long) (through * Duration.between(start, end).toSeconds()));
            if (random.nextDouble(BUSIEST) < BUSYNESS_BY_HOUR[time.atZone(ZONE).getHour()] * (1 + through) / 2) {
                return time;
            }
        }
    }

    private String pick(List<Choice> choices) {
        int left = random.nextInt(choices.stream().mapToInt(Choice::weight).sum());
        int index = 0;
        for (; left >= choices.get(index).weight(); index++) {
            left -= choices.get(index).weight();
        }
        return choices.get(index).value();
    }

    private static List<Choice> choices(String weightedLines) {
        return weightedLines
                .lines()
                .map(line -> line.split(" ", 2))
                .map(parts -> new Choice(parts[1], Integer.parseInt(parts[0])))
                .toList();
    }
}
