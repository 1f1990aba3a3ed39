package waypost.manage.report;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import waypost.clicks.warehouse.ClickAnswer;
import waypost.clicks.warehouse.Grouping;
import waypost.management.api.Warning;

/**
 * The warehouse's answer, as a report needs it.
 *
 * @param askedAt when the tables showed what it has at least
 * @param behind whether they have shown more since
 */
record WarehouseFigures(ClickAnswer answer, Instant askedAt, boolean behind) implements Figures {
    @Override
    public long clicks() {
        return answer.clicksThen().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public long bots() {
        return answer.bots();
    }

    @Override
    public long uniques() {
        return answer.uniques();
    }

    @Override
    public void forEachClickTime(TimeReader reader) {
        long minute = 0;
        for (int i = 0; i < answer.gapMinutes().size(); i++) {
            minute += answer.gapMinutes().get(i);
            reader.accept(60 * minute, answer.clicksThen().get(i));
        }
    }

    @Override
    public List<Report.Group> groups(Grouping grouping) {
        return Figures.ranked(answer.groups().getOrDefault(grouping.label(), Map.of()));
    }

    /** When the tables showed no more than it has. */
    Instant shownAt() {
        Instant edits = answer.editsUpTo();
        return edits != null && edits.isBefore(askedAt) ? edits : askedAt;
    }

    List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>();
        if (behind || answer.editsUpTo() != null) {
            warnings.add(new Warning(
                    "report_behind",
                    "These figures lack the latest taps or edits. The warehouse will count them shortly."));
        }
        answer.unknownSegments()
                .forEach(name -> warnings.add(new Warning(
                        "no_such_segment",
                        "No campaign in this report has a segment \"" + name
                                + "\", so every click's value in it is unknown.")));
        if (answer.partial()) {
            warnings.add(
                    new Warning(
                            "links_uncounted",
                            "The brand has too many files to read every link's tags, folder and segments. The links of the other files count as having none."));
        }
        return warnings;
    }
}
