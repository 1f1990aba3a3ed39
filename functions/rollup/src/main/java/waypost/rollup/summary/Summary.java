package waypost.rollup.summary;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import waypost.clicks.count.CountLine;
import waypost.clicks.log.Click;
import waypost.clicks.log.FeedClick;
import waypost.core.storage.Gzip;
import waypost.core.storage.StorageException;

/**
 * A batch as the counter needs it. A hot link's thousands of taps are one line of the counts. Each brand's lines of the
 * click feed are gzipped apart, so the counter can join them without reading them.
 *
 * @param counts one for each subject and quarter hour
 */
public record Summary(List<CountLine> counts, List<Feed> feeds) {
    @SuppressWarnings("ArrayRecordComponent") // It only carries the bytes, and is never compared.
    public record Feed(String brandId, int lines, byte[] gzip) {}

    /** What a line of counts takes besides its JSON, while a round is merged. */
    private static final int LINE_OVERHEAD_BYTES = 500;

    /** Every click is in the feed, whether it is counted or not. */
    public static Summary of(List<CountLine> counts, List<Click> clicks) {
        List<Feed> feeds = new ArrayList<>();
        clicks.stream().collect(Collectors.groupingBy(Click::brandId)).forEach((brandId, ofBrand) -> {
            StringBuilder lines = new StringBuilder();
            ofBrand.forEach(click -> lines.append(FeedClick.of(click).line()).append('\n'));
            feeds.add(new Feed(brandId, ofBrand.size(), Gzip.compress(lines.toString())));
        });
        return new Summary(counts, feeds);
    }

    /** About what a round needs for it. Its feeds are held twice, apart and joined. */
    long memoryBytes() {
        return counts.stream()
                        .mapToLong(line -> line.json().length() + LINE_OVERHEAD_BYTES)
                        .sum()
                + 2 * feeds.stream().mapToLong(feed -> feed.gzip().length).sum();
    }

    static Summary decode(byte[] bytes) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            List<CountLine> counts = Gzip.expand(in.readNBytes(in.readInt()))
                    .lines()
                    .map(CountLine::parse)
                    .toList();
            List<Feed> feeds = new ArrayList<>();
            while (in.available() > 0) {
                feeds.add(new Feed(in.readUTF(), in.readInt(), in.readNBytes(in.readInt())));
            }
            return new Summary(counts, feeds);
        } catch (IOException e) {
            throw new StorageException("a summary is damaged", e);
        }
    }

    byte[] encode() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            byte[] gzip = Gzip.compress(counts.stream().map(CountLine::text).collect(Collectors.joining()));
            out.writeInt(gzip.length);
            out.write(gzip);
            for (Feed feed : feeds) {
                out.writeUTF(feed.brandId());
                out.writeInt(feed.lines());
                out.writeInt(feed.gzip().length);
                out.write(feed.gzip());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
