package waypost.management.link;

import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;
import waypost.core.link.Link;
import waypost.core.storage.Query;
import waypost.management.text.SearchText;

/** A tag or a folder, as someone spelled it. Names that differ only in letter case are one label. */
public record Label(Kind kind, String name) {
    /** That of {@link #sortKey}s in the table. */
    public static final Comparator<String> KEY_ORDER = Query::compare;

    public enum Kind {
        TAG,
        FOLDER;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Label tag(String name) {
        return new Label(Kind.TAG, name);
    }

    public static Label folder(String name) {
        return new Label(Kind.FOLDER, name);
    }

    /** The link's own. A deleted link has none. */
    static Stream<Label> of(Link link) {
        return link.restrictions().deleted()
                ? Stream.empty()
                : Stream.concat(
                        link.settings().tags().stream().map(Label::tag),
                        Stream.ofNullable(link.settings().folder()).map(Label::folder));
    }

    /** The same for every spelling of the label. */
    public String folded() {
        return SearchText.withoutCase(name);
    }

    /** Its place in a list of names, which neither case nor accents decide. */
    public String sortKey() {
        return SearchText.of(name) + "\n" + folded();
    }
}
