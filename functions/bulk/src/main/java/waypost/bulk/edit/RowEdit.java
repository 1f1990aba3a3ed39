package waypost.bulk.edit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Clock;
import java.util.List;
import waypost.bulk.linkfile.LinkValues;
import waypost.bulk.step.PlannedRow;
import waypost.core.http.Problem;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.management.api.ApiJson;
import waypost.management.brand.Brand;
import waypost.management.job.LinkChange;
import waypost.management.link.LinkEditor;
import waypost.management.link.LinkRequest;
import waypost.management.link.LinkViews;

/**
 * One row of an edited export. A field changes if its cell was edited, and is refused if the link's own value has
 * changed since the export too.
 *
 * @param cells the fields that the row may change
 */
record RowEdit(PlannedRow.Edited cells, LinkViews views, Clock clock) implements Edit {
    @Override
    public Link applyTo(LinkContext context, Brand brand, LinkEditor editor) {
        Link link = context.link();
        LinkValues wanted = new LinkValues(cells.values());
        LinkValues current = LinkValues.of(context, views.withoutWarnings(context));
        List<String> fields = wanted.differingFrom(current.checksums());
        if (fields.isEmpty()) {
            return link;
        }
        LinkEditor.refuseIfDeleted(link);
        refuseConflicts(fields, current);
        List<String> settings =
                fields.stream().filter(field -> !field.equals(LinkValues.STATE)).toList();
        Link edited = link;
        if (!settings.isEmpty()) {
            ObjectNode request = (ObjectNode) ApiJson.tree(LinkRequest.of(link.settings()));
            settings.forEach(field -> request.set(field, cells.values().get(field)));
            edited = editor.edited(
                    brand,
                    context,
                    ApiJson.bind(request, LinkRequest.class),
                    link.settings().password());
        }
        return Edit.withAction(link, edited, fields.contains(LinkValues.STATE) ? action() : null, clock.instant());
    }

    @Override
    public boolean gives(String field) {
        return cells.values().has(field);
    }

    private void refuseConflicts(List<String> fields, LinkValues current) {
        List<String> changedSince = cells.exported() == null ? List.of() : current.differingFrom(cells.exported());
        List<String> conflicts = fields.stream().filter(changedSince::contains).toList();
        if (!conflicts.isEmpty()) {
            throw Problem.conflict(
                    "changed_since_export",
                    "the link's " + String.join(" and ", conflicts)
                            + " changed after the export, so nothing of this row was applied. Export it again.");
        }
    }

    private LinkChange.Action action() {
        return switch (cells.values().path(LinkValues.STATE).asText()) {
            case "active" -> LinkChange.Action.REACTIVATE;
            case "deactivated" -> LinkChange.Action.DEACTIVATE;
            case "deleted" -> LinkChange.Action.DELETE;
            default -> throw Problem.invalid("state", "change it to active, deactivated or deleted");
        };
    }
}
