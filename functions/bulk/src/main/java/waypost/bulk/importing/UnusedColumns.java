package waypost.bulk.importing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.bulk.linkfile.LinkColumn;
import waypost.bulk.sheet.Cells;
import waypost.bulk.sheet.ColumnWords;
import waypost.management.job.JobPlan;
import waypost.management.text.Plural;

/** Warns of each column that an import does not read, if it may decide where a link leads or whether it is open. */
final class UnusedColumns {
    private static final int MAX_NAMED = 20;

    /** A name within a cell of JSON, unless its value is empty. */
    private static final Pattern JSON_NAME =
            Pattern.compile("\"([^\"]{1,60})\": ?+(?!null|false|0[,}]|\"\"|\\[]|\\{})");

    /** In such a column it is "false" that matters. */
    private static final Pattern SAYS_OPEN = Pattern.compile("(is|has)?(active|enabled|live|valid|public|published)");

    /** Each pattern is matched against the words of a name. The first that fits says what the column may hold. */
    private enum Kind {
        PASSWORD(
                "a password",
                "has_password",
                "pass(wor[dt]s?|code|phrase)?|pwd|pin|secret|protect.*|locked|kennwort|contrasena|senha"),
        EXPIRY(
                "an expiry",
                "expires_at",
                "expir.*|until|since|ttl|ends?|starts?|deadline|validity|limit|max|cap|ablauf.*|gultig.*|caduc.*|vencim.*"),
        STATE(
                "a state",
                "state",
                "state|status|(in|de)?activ(e|ated)|(en|dis)abled|live|valid|public|published|private|banned|blocked|deleted|archived|paused|suspended|unsafe|estado|statut|etat"),
        CODE(
                "a code or short link",
                "code or custom_link",
                "(short)?codes?|slug|slashtag|alias(es)?|keyword|key|hash|path|back|backhalf|short.*|(bit)?links?|address|vanity"),
        DESTINATION(
                "a destination",
                "destination",
                "destinations?|targets?|(long|original)?urls?|redirects?|routing|rules?|fallback|deeplink|utm");

        final String what;
        final String column;
        final Pattern word;

        Kind(String what, String column, String word) {
            this.what = what;
            this.column = column;
            this.word = Pattern.compile(word);
        }

        static Optional<Kind> ofName(String name) {
            List<String> words = ColumnWords.wordsOf(name);
            return Stream.of(values())
                    .filter(kind -> words.stream().anyMatch(kind.word.asMatchPredicate()))
                    .findFirst();
        }
    }

    private final class Watched {
        final int position;
        final Optional<Kind> byName;
        final boolean noMatters;

        @Nullable
        Kind found;

        long rows;

        Watched(int position) {
            this.position = position;
            byName = Kind.ofName(header.get(position));
            noMatters = SAYS_OPEN
                    .matcher(String.join("", ColumnWords.wordsOf(header.get(position))))
                    .matches();
        }

        Optional<Kind> kindOf(String cell) {
            if (cell.isEmpty() || (noMatters ? ColumnWords.meansYes(cell) : ColumnWords.meansNo(cell))) {
                return Optional.empty();
            } else if (cell.contains("://") || cell.startsWith("www.")) {
                return byName.filter(Kind.CODE::equals).or(() -> Optional.of(Kind.DESTINATION));
            }
            return byName.isPresent() || !cell.contains("{\"")
                    ? byName
                    : JSON_NAME
                            .matcher(cell)
                            .results()
                            .flatMap(name -> Kind.ofName(name.group(1)).stream())
                            .findFirst();
        }
    }

    private final List<String> header;
    private final List<Watched> watched;
    private final List<Integer> linkParts;

    UnusedColumns(ImportHeader file) {
        header = file.names();
        watched = IntStream.range(0, header.size())
                .filter(position -> !file.known().contains(position))
                .mapToObj(Watched::new)
                .toList();
        linkParts = Stream.of(LinkColumn.SHORT_URL, LinkColumn.CODE, LinkColumn.DESTINATION)
                .filter(file.positions()::containsKey)
                .map(file.positions()::get)
                .toList();
    }

    void see(List<String> cells) {
        for (Watched column : watched) {
            String cell = cells.get(column.position);
            column.kindOf(cell).filter(kind -> !repeatsLink(kind, cell, cells)).ifPresent(kind -> {
                column.found = column.found == null ? kind : column.found;
                column.rows++;
            });
        }
    }

    /** A note is kept for good, so it quotes no cell: one may be a password. */
    List<JobPlan.Note> notes() {
        List<String> details = new ArrayList<>();
        for (Watched column : watched) {
            if (column.found != null) {
                details.add(("The column %s was not used, though in %s it may hold %s. The links arrive without it."
                                + " To use it, name it %s, in place of any column of that meaning.")
                        .formatted(
                                nameOf(column), Plural.of(column.rows, "row"), column.found.what, column.found.column));
            }
        }
        if (details.size() > MAX_NAMED) {
            int more = details.size() - MAX_NAMED;
            details.subList(MAX_NAMED, details.size()).clear();
            details.add("The same goes for " + Plural.of(more, "more column") + " among those that have no use.");
        }
        return details.stream()
                .map(detail -> new JobPlan.Note("column_unused", detail))
                .toList();
    }

    /** Many exports have the code both alone and in the short link. */
    private boolean repeatsLink(Kind kind, String cell, List<String> cells) {
        return (kind == Kind.CODE || kind == Kind.DESTINATION)
                && linkParts.stream().map(cells::get).anyMatch(used -> used.equals(cell) || used.endsWith("/" + cell));
    }

    private String nameOf(Watched column) {
        String name = header.get(column.position);
        return name.isEmpty() ? "at position " + (column.position + 1) : "“" + Cells.excerpt(name) + "”";
    }
}
