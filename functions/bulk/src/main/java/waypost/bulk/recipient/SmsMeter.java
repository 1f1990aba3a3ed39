package waypost.bulk.recipient;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import waypost.bulk.sheet.Columns;
import waypost.management.job.JobPlan;
import waypost.management.job.SmsEstimate;
import waypost.management.text.LooseName;

/** Measures a message as each recipient would get it: one long or accented name can double a row's cost. */
final class SmsMeter {
    private static final Pattern FIELD = Pattern.compile("\\{\\{?([^{}]{1,64})}}?");
    private static final Set<String> LINK_NAMES = Set.of("link", "shorturl", "shortlink", "url");
    private static final int MAX_CULPRITS = 10;
    /** No network carries more, and it bounds the work for one row. */
    private static final int MAX_CHARS = 255 * 153;

    private static final Comparator<SmsSize> COST = Comparator.comparingInt(SmsSize::segments)
            .thenComparing(size -> !size.gsm())
            .thenComparingInt(SmsSize::length);

    /** The message is {@code texts[0]}, the cell in {@code columns[0]}, {@code texts[1]} and so on. */
    private final List<String> texts = new ArrayList<>();

    private final List<Integer> columns = new ArrayList<>();
    private final Set<String> culprits = new LinkedHashSet<>();
    private final Set<String> unknownFields = new LinkedHashSet<>();
    private SmsSize costliest;
    private final SmsSize withoutValues;
    private long totalSegments;

    /** The link stands for {@code {link}}, or else follows the message. A field that names no column stays as it is. */
    SmsMeter(String message, String link, Columns header) {
        StringBuilder text = new StringBuilder();
        boolean linked = false;
        Matcher field = FIELD.matcher(message);
        while (field.find()) {
            field.appendReplacement(text, "");
            if (LINK_NAMES.contains(LooseName.of(field.group(1)))) {
                text.append(link);
                linked = true;
            } else if (header.has(field.group(1))) {
                texts.add(text.toString());
                columns.add(header.find(field.group(1)).orElseThrow());
                text.setLength(0);
            } else {
                text.append(field.group());
                unknownFields.add(field.group());
            }
        }
        texts.add(field.appendTail(text).append(linked ? "" : " " + link).toString());
        withoutValues = measure(String.join("", texts));
        costliest = withoutValues;
    }

    void add(List<String> cells) {
        SmsSize size = columns.isEmpty() ? withoutValues : measure(fill(cells));
        costliest = COST.compare(size, costliest) > 0 ? size : costliest;
        totalSegments += size.segments();
    }

    /** Those whose cells are in the message. */
    List<Integer> columns() {
        return columns;
    }

    Optional<JobPlan.Note> note() {
        return unknownFields.isEmpty()
                ? Optional.empty()
                : Optional.of(new JobPlan.Note(
                        "unknown_message_field",
                        "No column matches " + String.join(", ", unknownFields)
                                + " in the message, so it was measured as written. Check the spelling."));
    }

    SmsEstimate estimate() {
        return new SmsEstimate(
                culprits.isEmpty() ? "GSM-7" : "UCS-2",
                costliest.length(),
                costliest.segments(),
                totalSegments,
                String.join("", culprits));
    }

    private String fill(List<String> cells) {
        StringBuilder message = new StringBuilder(texts.getFirst());
        for (int i = 0; i < columns.size() && message.length() < MAX_CHARS; i++) {
            message.append(cells.get(columns.get(i))).append(texts.get(i + 1));
        }
        return message.toString();
    }

    private SmsSize measure(String message) {
        SmsSize size = SmsSize.of(message);
        if (!size.gsm() && culprits.size() < MAX_CULPRITS) {
            message.codePoints()
                    .filter(c -> !SmsSize.isGsm(c))
                    .mapToObj(Character::toString)
                    .takeWhile(_ -> culprits.size() < MAX_CULPRITS)
                    .forEach(culprits::add);
        }
        return size;
    }
}
