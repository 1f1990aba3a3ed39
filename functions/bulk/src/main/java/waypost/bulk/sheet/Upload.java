package waypost.bulk.sheet;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.management.text.TextDecoder;

/** An uploaded file, whose format is told by its content and never by a name. Close it once its rows are read. */
public final class Upload implements AutoCloseable {
    public static final long MAX_BYTES = 4L << 30;

    private static final long MAX_ZIP_BYTES = 256L << 20;

    private static final String WESTERN = "windows-1252";
    private static final Set<String> LATIN =
            Set.of(WESTERN, "windows-1250", "windows-1254", "ISO-8859-1", "ISO-8859-2", "ISO-8859-9");

    private static final String GZIP = "1f8b";
    private static final String ZIP = "504b";
    private static final Map<String, String> OTHER_FORMATS = Map.of(
            "d0cf11e0", "an old .xls workbook, or one with a password",
            "25504446", "a PDF",
            "89504e47", "a picture",
            "ffd8ff", "a picture",
            "52617221", "a RAR archive",
            "377abcaf", "a 7-Zip archive",
            "50415231", "a Parquet file");

    /** What the owner said of the file, where it cannot be told. */
    public record Hints(
            @Nullable Charset encoding, @Nullable String sheet) {
        public static final Hints NONE = new Hints(null, null);
    }

    private interface Opener {
        InputStream open() throws IOException;
    }

    private final Supplier<InputStream> content;
    private final long sizeBytes;
    private final Hints hints;
    private final Scratch scratch;

    public Upload(Supplier<InputStream> content, long sizeBytes, Hints hints) {
        this(content, sizeBytes, hints, Files::newOutputStream);
    }

    Upload(Supplier<InputStream> content, long sizeBytes, Hints hints, Scratch.Disk disk) {
        this.scratch = new Scratch(disk);
        this.content = content;
        this.sizeBytes = sizeBytes;
        this.hints = hints;
    }

    /**
     * Throws a {@link Problem} if the file is wrong as a whole.
     *
     * @param isHeader knows the header that is wanted. If no row is one, the header is told by its looks
     */
    public Sheet read(Predicate<List<String>> isHeader) {
        if (sizeBytes > MAX_BYTES) {
            throw Problem.tooLarge(
                    "A file holds at most 4 GB. Compress it with gzip, or divide it among several jobs.");
        }
        try {
            Opener stored = () -> new StoredStream(content.get());
            Opener plain = signature(stored).startsWith(GZIP) ? () -> UnpackLimit.gunzip(stored.open()) : stored;
            return signature(plain).matches(ZIP + "0[35]0[46]") ? readZip(plain, isHeader) : readText(plain, isHeader);
        } catch (IOException e) {
            throw Refusals.damaged(e);
        }
    }

    @Override
    public void close() {
        scratch.close();
    }

    private Sheet readText(Opener text, Predicate<List<String>> isHeader) throws IOException {
        String signature = signature(text);
        OTHER_FORMATS.forEach((start, format) -> {
            if (signature.startsWith(start)) {
                throw Refusals.unreadable("The file is " + format + ". Save it as CSV or xlsx.");
            }
        });
        Charset charset = hints.encoding() == null ? detectEncoding(text) : hints.encoding();
        JsonRows.Text decoded = () -> TextDecoder.reader(metered(text), charset);
        Reader start = decoded.open();
        return JsonRows.isJson(start)
                ? JsonRows.read(decoded, charset.name())
                : TextTable.read(start, charset, isHeader);
    }

    /** ICU confuses the code pages when it has only names to go by, so the owner names any but Windows-1252. */
    private Charset detectEncoding(Opener text) throws IOException {
        String found = TextDecoder.detect(EncodingSample.of(metered(text))).orElse(WESTERN);
        if (!TextDecoder.isUnicode(found) && !LATIN.contains(found)) {
            throw Refusals.unreadable("The text is neither UTF-8, UTF-16 nor Windows-1252. Save it as \"CSV UTF-8\","
                    + " or name its encoding among the options, such as windows-1251.");
        }
        return Charset.forName(LATIN.contains(found) ? WESTERN : found);
    }

    /** A zip's directory is at its end, so it is copied to the disk. */
    private Sheet readZip(Opener packed, Predicate<List<String>> isHeader) throws IOException {
        Path copy = scratch.file();
        try (OutputStream out = scratch.write(copy)) {
            AtomicLong copied = new AtomicLong();
            new Metered(metered(packed), bytes -> {
                        if (Math.max(sizeBytes, copied.addAndGet(bytes)) > MAX_ZIP_BYTES) {
                            throw Problem.tooLarge("An xlsx or zip file holds at most 256 MB. Save it as CSV.");
                        }
                    })
                    .transferTo(out);
        }
        ZipFile zip = openZip(copy);
        // The stated sizes allow a refusal before any work. They may be false, so what is read is metered too.
        UnpackLimit stated = new UnpackLimit(sizeBytes);
        zip.stream().forEach(entry -> stated.spend(entry.getSize()));
        if (zip.getEntry(Workbook.MAIN_PART) != null) {
            return new Workbook(new Parts(zip, new UnpackLimit(sizeBytes), scratch)).sheet(hints.sheet(), isHeader);
        }
        List<? extends ZipEntry> files = zip.stream()
                .filter(entry -> !entry.isDirectory() && !entry.getName().matches("(?s)__MACOSX/.*|.*\\.DS_Store"))
                .limit(2)
                .toList();
        if (files.size() != 1 || !files.getFirst().getName().matches("(?is).*\\.(csv|tsv|txt|json|jsonl|ndjson)")) {
            throw Refusals.unreadable(
                    "The file is neither an xlsx workbook nor a zip of one CSV file. Save it as CSV or xlsx.");
        }
        return readText(() -> CheckedEntry.open(zip, files.getFirst()), isHeader);
    }

    private ZipFile openZip(Path copy) throws IOException {
        try {
            // Unlinked at once, so a killed process leaves no copy. Any bytes are a valid name in this encoding.
            return scratch.hold(
                    new ZipFile(copy.toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE, StandardCharsets.ISO_8859_1));
        } catch (ZipException | EOFException damage) {
            throw damage;
        } catch (IOException e) {
            throw Scratch.failure(e);
        }
    }

    private InputStream metered(Opener opener) throws IOException {
        return new UnpackLimit(sizeBytes).meter(scratch.hold(opener.open()));
    }

    private static String signature(Opener opener) throws IOException {
        try (InputStream in = opener.open()) {
            return HexFormat.of().formatHex(in.readNBytes(4));
        }
    }
}
