package waypost.management.api;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import waypost.core.storage.Item;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Query;
import waypost.core.storage.Tables;

/**
 * The {@code q} of a list: words that must all occur in an item, in any order and any case. Items are tested as they are
 * read, so a call that has read its fill gives what it found, perhaps nothing, with a cursor to go on from.
 */
public record TextSearch(List<String> words) {
    public static final TextSearch NONE = new TextSearch(List.of());

    private static final int MAX_LENGTH = 2048;
    private static final int MAX_READS = 5;
    private static final int READ_SIZE = 1000;

    /** What to say of {@code q} in a route's description, given where it looks. */
    public static String describe(String places) {
        return "Words to find in " + places + ". A page may be short, or empty, and still have a nextCursor";
    }

    /** A pasted URL is found with or without its scheme. */
    public static TextSearch of(Optional<String> q) {
        String text = Checks.optionalText("q", q.orElse("").replaceAll("\\s+", " "), MAX_LENGTH);
        return text == null ? NONE : ofWords(text);
    }

    public static TextSearch ofWords(String text) {
        return new TextSearch(Arrays.stream(text.toLowerCase(Locale.ROOT).split(" "))
                .map(word -> word.replaceAll("^https?://|/$", ""))
                .toList());
    }

    /** A page of the list's items whose text has every word. */
    public <T> Page<T> page(Tables tables, Query list, PageRequest request, Class<T> type, Function<T, String> text) {
        return pageByBatch(tables, list, request, type, _ -> text);
    }

    /** For a text that takes further reads, such as of an owner's name, which are then made once for each batch. */
    public <T> Page<T> pageByBatch(
            Tables tables,
            Query list,
            PageRequest request,
            Class<T> type,
            Function<List<T>, Function<T, String>> textsOfBatch) {
        if (words.isEmpty()) {
            return tables.query(list.page(request)).map(item -> item.read(type));
        }
        List<T> found = new ArrayList<>();
        String cursor = request.cursor();
        int reads = 0;
        do {
            Page<Item> read = tables.query(list.page(new PageRequest(READ_SIZE, cursor)));
            List<T> batch = read.map(item -> item.read(type)).items();
            Function<T, String> text = textsOfBatch.apply(batch);
            for (int i = 0; i < batch.size(); i++) {
                if (matches(text.apply(batch.get(i)))) {
                    if (found.size() == request.limit()) {
                        return new Page<>(
                                found,
                                i == 0 ? cursor : list.cursorAfter(read.items().get(i - 1)));
                    }
                    found.add(batch.get(i));
                }
            }
            cursor = read.nextCursor();
        } while (cursor != null && ++reads < MAX_READS);
        return new Page<>(found, cursor);
    }

    private boolean matches(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return words.stream().allMatch(lower::contains);
    }
}
