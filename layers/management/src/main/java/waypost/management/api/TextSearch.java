package waypost.management.api;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Query;
import waypost.core.storage.Tables;

/** The {@code q} of a list: words that must all occur in an item, in any order and any case. {@link PageFilter} finds them. */
public record TextSearch(List<String> words) {
    public static final TextSearch NONE = new TextSearch(List.of());

    private static final int MAX_LENGTH = 2048;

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
        return PageFilter.pageByBatch(tables, list, request, type, batch -> {
            Function<T, String> text = textsOfBatch.apply(batch);
            return item -> matches(text.apply(item));
        });
    }

    private boolean matches(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return words.stream().allMatch(lower::contains);
    }
}
