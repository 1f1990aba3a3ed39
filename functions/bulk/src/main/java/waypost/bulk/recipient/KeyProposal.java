package waypost.bulk.recipient;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import waypost.bulk.sheet.Cells;
import waypost.bulk.sheet.Sheet;
import waypost.management.job.JobPlan;
import waypost.management.text.LooseName;
import waypost.management.text.Plural;

/** A column that seems to identify a file's people, chosen by its name and then tried on every row. */
final class KeyProposal {
    /** The best first. An order's or a product's id is no person's. */
    private static final List<Pattern> NAMES = List.of(
            Pattern.compile("(customer|cust|user|member|contact|subscriber|client|account|recipient)(id|no|number)"),
            Pattern.compile(".*(phone|mobile|msisdn|whatsapp).*|cell|tel"),
            Pattern.compile("email(address|id)?"),
            Pattern.compile("id|uid|key|customer"));

    private final String name;
    private final int column;
    private final Repeats repeats = new Repeats();
    private long blanks;

    private KeyProposal(String name, int column) {
        this.name = name;
        this.column = column;
    }

    static Optional<KeyProposal> of(Sheet sheet) {
        List<String> names = sheet.columns();
        return NAMES.stream()
                .flatMap(pattern -> IntStream.range(0, names.size())
                        .filter(column ->
                                pattern.matcher(LooseName.of(names.get(column))).matches())
                        .boxed())
                .filter(column -> isMostlyDistinct(sheet.sample(column)))
                .findFirst()
                .map(column -> new KeyProposal(names.get(column), column));
    }

    void add(List<String> cells) {
        if (Keys.isMissing(cells.get(column))) {
            blanks++;
        } else {
            repeats.add(Keys.of(cells.get(column)), 0);
        }
    }

    /** A row without a key would get no link, so more than a few blanks rule a column out. */
    Optional<String> name() {
        return 20 * blanks <= repeats.distinct() && repeats.count() <= repeats.distinct()
                ? Optional.of(name)
                : Optional.empty();
    }

    /** Says that people repeat in rows that are not alike in every cell. */
    Optional<JobPlan.Note> note(long wholeRowsRepeated) {
        return name().filter(_ -> repeats.count() > wholeRowsRepeated)
                .map(
                        _ -> new JobPlan.Note(
                                "repeated_people",
                                "In " + Plural.of(repeats.count(), "row") + ", “" + Cells.excerpt(name)
                                        + "” repeats an earlier row's. Each row gets a link of its own, unless that column is the campaign's key."));
    }

    private static boolean isMostlyDistinct(List<String> sample) {
        return !sample.isEmpty() && 2 * Set.copyOf(sample).size() >= sample.size();
    }
}
