package waypost.bulk.edit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.PasswordHash;
import waypost.management.api.ApiJson;
import waypost.management.brand.Brand;
import waypost.management.job.LinkChange;
import waypost.management.link.LinkEditor;
import waypost.management.link.LinkRequest;

/** The same change for every link of a job. */
record RequestedEdit(LinkChange change, Clock clock) implements Edit {
    @Override
    public Link applyTo(LinkContext context, Brand brand, LinkEditor editor) {
        Link link = context.link();
        if (change.action() != LinkChange.Action.DELETE) {
            LinkEditor.refuseIfDeleted(link);
        }
        Link edited = change.changesSettings() ? editor.edited(brand, context, request(link), password(link)) : link;
        return Edit.withAction(link, edited, change.action(), clock.instant());
    }

    @Override
    public boolean gives(String field) {
        return change.patch().has(field);
    }

    @Override
    public Optional<String> whyUnchanged(LinkContext link) {
        return Optional.ofNullable(change.moveHost())
                .filter(move -> link.campaign() != null && link.destinations().anyMatch(new HostMove(move)::covers))
                .map(move -> "The link's campaign still leads it to " + move.from() + ". Edit the campaign.");
    }

    private LinkRequest request(Link link) {
        LinkRequest patched = change.patch().applyTo(LinkRequest.of(link.settings()));
        ObjectNode request = (ObjectNode) ApiJson.tree(patched);
        if (change.moveHost() != null) {
            new HostMove(change.moveHost()).applyTo(request);
        }
        if (change.renameFolder() != null && patched.folder() != null) {
            request.put("folder", renamed(patched.folder(), change.renameFolder()));
        }
        request.set("tags", ApiJson.tree(tags(patched.tags())));
        return ApiJson.bind(request, LinkRequest.class);
    }

    private @Nullable PasswordHash password(Link link) {
        return change.password() != null || gives("password")
                ? change.password()
                : link.settings().password();
    }

    private List<String> tags(List<String> old) {
        LinkChange.Replacement rename = change.renameTag();
        List<String> tags = new ArrayList<>();
        for (String tag : old) {
            String next = rename == null ? tag : renamed(tag, rename);
            boolean merges = rename != null && isSame(next, rename.to()) && has(tags, next);
            if (!merges && !has(change.removeTags(), next)) {
                tags.add(next);
            }
        }
        for (String tag : change.addTags()) {
            if (!has(tags, tag)) {
                tags.add(tag);
            }
        }
        return tags;
    }

    static String renamed(String name, LinkChange.Replacement names) {
        return isSame(name, names.from()) ? names.to() : name;
    }

    private static boolean has(List<String> tags, String tag) {
        return tags.stream().anyMatch(each -> isSame(each, tag));
    }

    private static boolean isSame(String one, String other) {
        return one.equalsIgnoreCase(other);
    }
}
