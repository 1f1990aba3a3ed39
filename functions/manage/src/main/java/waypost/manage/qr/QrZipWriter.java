package waypost.manage.qr;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.link.LinkState;
import waypost.management.api.Warning;
import waypost.management.link.LinkView;
import waypost.management.text.CsvOutput;
import waypost.management.text.Plural;

/** Writes one zip: a file for each link, and {@code index.csv}, which says whose file is whose. */
final class QrZipWriter {
    private final ZipOutputStream zip;
    private final QrStyle style;
    private final FileNames names = new FileNames();
    private final List<List<@Nullable String>> index = new ArrayList<>();
    private int drawn;
    private int stopped;
    private int leftOut;
    private long bytes;

    QrZipWriter(OutputStream out, QrStyle style) {
        this.zip = new ZipOutputStream(out);
        this.style = style;
        zip.setLevel(Deflater.BEST_SPEED);
        index.add(Arrays.asList("file", "short_url", "title", "destination", "state", "error"));
    }

    void add(LinkView link) {
        String name = null;
        String error = null;
        try {
            byte[] file = QrCode.draw(link.shortUrl(), style);
            name = names.next(link.code(), style.format().extension());
            put(name, file);
            drawn++;
            stopped += link.state() == LinkState.ACTIVE ? 0 : 1;
        } catch (Problem wouldNotScan) {
            error = wouldNotScan.detail();
            leftOut++;
        }
        String state = link.state().name().toLowerCase(Locale.ROOT);
        index.add(Arrays.asList(name, link.shortUrl(), link.title(), link.destination(), state, error));
    }

    void finish() {
        put("index.csv", CsvOutput.bytes(index));
        try {
            zip.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int drawn() {
        return drawn;
    }

    long bytes() {
        return bytes;
    }

    boolean isEmpty() {
        return drawn + leftOut == 0;
    }

    List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>();
        if (leftOut > 0) {
            warnings.add(new Warning(
                    "codes_left_out",
                    "The zip lacks " + Plural.of(leftOut, "QR code") + " that would not scan. index.csv says why."));
        }
        if (stopped > 0) {
            warnings.add(new Warning(
                    "links_not_active",
                    "The zip has " + Plural.of(stopped, "QR code")
                            + " whose link is not active. index.csv gives each link's state."));
        }
        return warnings;
    }

    private void put(String name, byte[] file) {
        try {
            zip.putNextEntry(new ZipEntry(name));
            zip.write(file);
            bytes += file.length;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
