package waypost.bulk.importing;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import waypost.bulk.linkfile.LinkColumn;
import waypost.bulk.sheet.Sheet;

/**
 * Where an import finds each of its columns in a file.
 *
 * @param known the positions that are read, and those that an earlier import added
 */
record ImportHeader(List<String> names, Map<LinkColumn, Integer> positions, Set<Integer> known) {
    /** Another product may mean something else by these names. */
    private static final List<LinkColumn> OF_JSON = List.of(LinkColumn.METADATA, LinkColumn.PREVIEW, LinkColumn.APP);

    /** Also has the sheet follow its destinations' hyperlinks, so it comes before any row is read. */
    static ImportHeader of(Sheet sheet) {
        List<String> own = withoutResult(sheet.columns());
        Map<LinkColumn, Integer> positions = new EnumMap<>(LinkColumn.locate(own));
        sheet.followLinks(requireNonNull(positions.get(LinkColumn.DESTINATION)));
        if (!positions.containsKey(LinkColumn.FORMAT_VERSION)) {
            positions
                    .entrySet()
                    .removeIf(found -> OF_JSON.contains(found.getKey())
                            && sheet.sample(found.getValue()).stream().anyMatch(cell -> !cell.startsWith("{")));
        }
        Set<Integer> known = new HashSet<>(positions.values());
        IntStream.range(own.size(), sheet.columns().size()).forEach(known::add);
        return new ImportHeader(sheet.columns(), positions, known);
    }

    /** People mend the failed rows in an import's result and upload that. Its {@code short_url} is empty in just those rows. */
    private static List<String> withoutResult(List<String> names) {
        int added = names.indexOf("short_url");
        if (added < 0 || added + 1 == names.size() || !names.get(added + 1).equals("error")) {
            return names;
        }
        List<String> uploaded = names.subList(0, added).stream()
                .map(name -> name.equals("input_short_url") ? "short_url" : name)
                .toList();
        return LinkColumn.isHeader(uploaded) ? uploaded : names;
    }
}
