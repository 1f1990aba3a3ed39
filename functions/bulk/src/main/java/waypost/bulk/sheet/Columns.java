package waypost.bulk.sheet;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.core.http.Problem;
import waypost.management.text.LooseName;

/** A header, in which a name is found however it is spelled. */
public record Columns(List<String> names) {
    private static final int MAX_LISTED = 20;

    public boolean has(String name) {
        return !matching(name).isEmpty();
    }

    /** The first of the names that is a column's. Refuses the file if two columns could be meant. */
    public OptionalInt find(String... synonyms) {
        for (String name : synonyms) {
            List<Integer> loose = matching(name);
            List<Integer> exact = loose.stream()
                    .filter(column -> names.get(column).equals(name))
                    .toList();
            List<Integer> found = exact.isEmpty() ? loose : exact;
            if (found.size() > 1) {
                throw Refusals.badHeader("Columns %d and %d could both be %s. Rename one."
                        .formatted(found.get(0) + 1, found.get(1) + 1, name));
            } else if (found.size() == 1) {
                return OptionalInt.of(found.getFirst());
            }
        }
        return OptionalInt.empty();
    }

    /** The first column whose name begins so, such as one that goes on with a range of dates. */
    public OptionalInt findStartingWith(String start) {
        return IntStream.range(0, names.size())
                .filter(i -> LooseName.of(names.get(i)).startsWith(LooseName.of(start)))
                .findFirst();
    }

    /** Whether this is someone's row rather than a header: it has a phone number, an email address or a URL. */
    public boolean looksLikeData() {
        return names.stream().map(Shape::of).anyMatch(Shape::isAddress);
    }

    /** A result's header. An input column gives up a name that is added, or programs could not tell the two apart. */
    public List<String> followedBy(List<String> added) {
        return Stream.concat(names.stream().map(name -> added.contains(name) ? "input_" + name : name), added.stream())
                .toList();
    }

    /** A refusal is kept for good, so it never quotes what may be a recipient's row. */
    public Problem lacking(String what) {
        String found = looksLikeData()
                ? "The file seems to have no header: add a first row that names the columns."
                : "The file has "
                        + names.stream().limit(MAX_LISTED).map(Cells::excerpt).toList() + ".";
        return Refusals.badHeader("There is no column for " + what + ". " + found);
    }

    private List<Integer> matching(String name) {
        String loose = LooseName.of(name);
        return IntStream.range(0, names.size())
                .filter(i -> LooseName.of(names.get(i)).equals(loose))
                .boxed()
                .toList();
    }
}
