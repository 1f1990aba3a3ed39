package waypost.housekeeping.screening;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import waypost.screening.FeedSettings;
import waypost.screening.Listing;

/** Reads a feed's entries. A few odd lines are passed over; many mean that this is no feed, but perhaps an error page. */
final class FeedReader {
    private static final int MAX_ENTRIES = 500_000;
    private static final int MAX_THREAT_LENGTH = 60;
    private static final int URLHAUS_URL = 2;
    private static final int URLHAUS_THREAT = 5;
    private static final int URLHAUS_COLUMNS = 9;
    private static final Pattern HOSTS_FILE_DECORATION =
            Pattern.compile("^(?:0\\.0\\.0\\.0|127\\.0\\.0\\.1|::1?)\\s+|^\\*?\\.|\\s*#.*");

    private FeedReader() {}

    /** Each listing with its kind of threat, which may be empty. */
    static Map<Listing, String> read(FeedSettings.Format format, byte[] body) throws BadFeed {
        Iterator<String> lines = decode(body)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && "#;!".indexOf(line.charAt(0)) < 0)
                .iterator();
        Map<Listing, String> entries = new HashMap<>();
        int readable = 0;
        int unreadable = 0;
        while (lines.hasNext()) {
            Optional<Map.Entry<Listing, String>> entry = entry(format, lines.next());
            if (entry.isPresent()) {
                entries.put(entry.get().getKey(), entry.get().getValue());
                readable++;
            } else if (format == FeedSettings.Format.URLHAUS && !lines.hasNext()) {
                throw new BadFeed("the feed's last row is incomplete, so it was cut short");
            } else {
                unreadable++;
            }
            if (entries.size() > MAX_ENTRIES) {
                throw new BadFeed("the feed has over " + MAX_ENTRIES + " entries");
            }
        }
        if (unreadable > readable) {
            throw new BadFeed("most of the feed's lines are not in the format '"
                    + format.name().toLowerCase(Locale.ROOT) + "'");
        }
        if (entries.isEmpty()) {
            throw new BadFeed("the feed is empty");
        }
        return entries;
    }

    private static Optional<Map.Entry<Listing, String>> entry(FeedSettings.Format format, String line) {
        Optional<Map.Entry<Listing, String>> entry = switch (format) {
            case URLHAUS -> urlhaus(line);
            case OPENPHISH -> Listing.ofUrl(line).map(page -> Map.entry(page, "phishing"));
            case URLS -> Listing.ofUrl(line).map(page -> Map.entry(page, ""));
            case HOSTS ->
                Listing.ofHost(HOSTS_FILE_DECORATION.matcher(line).replaceAll(""))
                        .map(host -> Map.entry(host, ""));
        };
        return entry.filter(found -> found.getKey().host().matches(".*[.:].*"));
    }

    private static Optional<Map.Entry<Listing, String>> urlhaus(String line) {
        List<String> row;
        try {
            row = CsvReader.builder().ofSingleCsvRecord(line).getFields();
        } catch (CsvParseException misquoted) {
            return Optional.empty();
        }
        if (row.size() < URLHAUS_COLUMNS) {
            return Optional.empty();
        }
        String threat = row.get(URLHAUS_THREAT).replaceAll("[^A-Za-z0-9]+", " ");
        return Listing.ofUrl(row.get(URLHAUS_URL).strip())
                .map(page -> Map.entry(page, threat.substring(0, Math.min(threat.length(), MAX_THREAT_LENGTH))));
    }

    /** A list that someone keeps by hand may have been saved on Windows. */
    private static String decode(byte[] body) {
        boolean wide = body.length >= 2 && (body[0] & 0xfe) == 0xfe && (body[1] & 0xfe) == 0xfe;
        Charset charset = wide ? StandardCharsets.UTF_16 : UTF_8;
        return new String(body, charset).replace("\ufeff", "");
    }
}
