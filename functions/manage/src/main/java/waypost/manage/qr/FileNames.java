package waypost.manage.qr;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Names for the files of one zip, which stay apart and in their folder on every file system. */
final class FileNames {
    /** In code points, which leaves a name under 255 bytes. */
    private static final int MAX_STEM_LENGTH = 56;

    private static final String WINDOWS_DEVICES = "(?i)con|prn|aux|nul|(com|lpt)\\p{N}";

    private final Set<String> taken = new HashSet<>();

    /** Letters, digits, {@code -} and {@code _}. It does not start with {@code -}, which a command would take for an option. */
    static String stemOf(String text) {
        String safe = text.replaceAll("[^\\p{L}\\p{M}\\p{N}_-]|^-", "_");
        String stem = safe.substring(
                0, safe.offsetByCodePoints(0, Math.min(MAX_STEM_LENGTH, safe.codePointCount(0, safe.length()))));
        return stem.matches(WINDOWS_DEVICES) ? stem + "_" : stem;
    }

    /** Windows and macOS ignore letter case, so a name that differs only in that is numbered. */
    String next(String text, String extension) {
        String stem = stemOf(text);
        String name = stem + extension;
        for (int number = 2; !taken.add(name.toUpperCase(Locale.ROOT)); number++) {
            name = stem + "-" + number + extension;
        }
        return name;
    }
}
