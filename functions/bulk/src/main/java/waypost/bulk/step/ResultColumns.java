package waypost.bulk.step;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import waypost.bulk.sheet.Columns;
import waypost.management.job.EditResult;
import waypost.management.job.Job;
import waypost.management.job.JobPlan;
import waypost.management.job.JobSpec;
import waypost.management.job.RowResult;

/** The columns of a job's result: its rows' own and, unless it is an export, what became of each row. */
final class ResultColumns {
    private final List<String> own;
    private final Map<String, Function<RowResult, @Nullable String>> added = new LinkedHashMap<>();

    ResultColumns(Job job) {
        JobPlan.Layout layout = job.requirePlan().layout();
        own = job.spec() instanceof JobSpec.Editing ? EditResult.of(job).header() : layout.columns();
        if (job.spec() instanceof JobSpec.Editing) {
            added.put("error", RowResult::error);
            added.put("warning", RowResult::warning);
            if (job.spec() instanceof JobSpec.FromFile) {
                added.put("file_row", row -> Long.toString(row.row()));
            }
        } else if (job.spec() instanceof JobSpec.FromFile || job.spec() instanceof JobSpec.ForCampaign) {
            added.put("short_url", RowResult::shortUrl);
            added.put("error", RowResult::error);
        }
        if (layout.peopleOrNone().hasVariants()) {
            added.put("variant", RowResult::variant);
        }
        if (layout.peopleOrNone().key() != null
                || (job.spec() instanceof JobSpec.Import
                        && layout.externalIdColumn().isPresent())) {
            added.put("warning", RowResult::warning);
        }
    }

    List<String> header() {
        return new Columns(own).followedBy(List.copyOf(added.keySet()));
    }

    List<String> cells(RowResult row) {
        List<String> cells = new ArrayList<>(row.cells());
        added.values().forEach(column -> cells.add(requireNonNullElse(column.apply(row), "")));
        return cells;
    }
}
