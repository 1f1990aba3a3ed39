package waypost.manage.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Hosts;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.core.link.PasswordHash;
import waypost.management.access.Grant;
import waypost.management.api.Authorizer;
import waypost.management.api.Checks;
import waypost.management.api.Patch;
import waypost.management.brand.Brand;
import waypost.management.job.JobSpec;
import waypost.management.job.LinkChange;
import waypost.management.job.LinkSelection;
import waypost.management.link.LinkRequest;
import waypost.management.search.LinkFilter;
import waypost.management.url.HostNames;
import waypost.management.url.Urls;

/** Turns a request for an edit into its spec, or names what would be wrong with it for any link. */
final class EditCheck {
    private static final int MAX_CODES = 1000;
    private static final int MAX_CODES_BYTES = 128 * 1024;
    private static final int MAX_SET_BYTES = 64 * 1024;
    private static final int MAX_TEXT_LENGTH = 600;

    private EditCheck() {}

    static JobSpec of(Brand brand, EditRequest request) {
        boolean dryRun = Objects.equals(request.dryRun(), true);
        LinkChange change = change(brand, request);
        JobSpec spec;
        if (Objects.equals(request.fromFile(), true)) {
            if (request.where() != null || !change.fields().isEmpty()) {
                throw Problem.invalid("fromFile", "the file says which links change and how, so give nothing else");
            }
            spec = new JobSpec.FileEdit(
                    dryRun,
                    request.dateOrder(),
                    JobSpecCheck.encoding(request.encoding()),
                    JobSpecCheck.sheet(request.sheet()));
        } else if (request.dateOrder() != null || request.encoding() != null || request.sheet() != null) {
            throw Problem.invalid("fromFile", "dateOrder, encoding and sheet are only for a file");
        } else {
            spec = new JobSpec.Edit(where(request.where(), change), change, dryRun);
            if (change.fields().isEmpty()) {
                throw Problem.invalid("set", "say what to change, with set, addTags, removeTags, moveHost or action");
            }
        }
        if (!(spec instanceof JobSpec.Edit && change.onlyStops())) {
            Authorizer.refuseIfSuspended(brand);
        }
        return spec;
    }

    static JobSpec ofTagRename(RenameRequest request) {
        LinkChange.Replacement names = names(request, LinkRequest.MAX_TAG_LENGTH);
        return new JobSpec.Edit(
                new LinkSelection(List.of(), names.from(), null, null, null, null),
                LinkChange.ofTag(names),
                Objects.equals(request.dryRun(), true));
    }

    static JobSpec ofFolderRename(RenameRequest request) {
        LinkChange.Replacement names = names(request, LinkRequest.MAX_FOLDER_LENGTH);
        return new JobSpec.Edit(
                new LinkSelection(List.of(), null, names.from(), null, null, null),
                LinkChange.ofFolder(names),
                Objects.equals(request.dryRun(), true));
    }

    /** Refuses a folder that the edit would move links into, or would rename, unless the grant covers it. */
    static void requireFolders(Grant grant, JobSpec spec) {
        if (spec instanceof JobSpec.Edit edit) {
            LinkChange.Replacement rename = edit.change().renameFolder();
            if (rename != null) {
                grant.requireFolder(rename.from());
                grant.requireFolder(rename.to());
            }
            JsonNode set = edit.change().set();
            String target = set == null ? "" : set.path("folder").asText("").strip();
            if (!target.isEmpty()) {
                grant.requireFolder(target);
            }
        }
    }

    private static LinkChange.Replacement names(RenameRequest request, int maxLength) {
        return differing(
                "to", Checks.text("from", request.from(), maxLength), Checks.text("to", request.to(), maxLength));
    }

    private static LinkChange.Replacement differing(String field, String from, String to) {
        if (from.equals(to)) {
            throw Problem.invalid(field, "the new name is the same as the old");
        }
        return new LinkChange.Replacement(from, to);
    }

    /** A blank condition is refused, since a script's empty variable would otherwise widen the edit. */
    private static LinkSelection where(@Nullable LinkSelection given, LinkChange change) {
        if (given == null && change.moveHost() != null) {
            return new LinkSelection(List.of(), null, null, change.moveHost().from(), null, null);
        }
        LinkSelection where = requireNonNullElse(given, LinkSelection.NONE);
        boolean all = Objects.equals(where.all(), true);
        if (all == (where.hasFilter() || !where.codes().isEmpty())) {
            throw Problem.invalid(
                    "where",
                    all
                            ? "'all' is for every link, so give no other condition"
                            : "choose links by codes, tag, folder, host or q. For every link, give {\"all\": true}");
        }
        List<String> codes = Checks.each(
                "where.codes", where.codes(), MAX_CODES, (field, code) -> Checks.text(field, code, MAX_TEXT_LENGTH));
        if (Json.write(codes).getBytes(UTF_8).length > MAX_CODES_BYTES) {
            throw Problem.invalid("where.codes", "use at most 128 KB together");
        }
        return new LinkSelection(
                codes,
                text("where.tag", where.tag(), LinkRequest.MAX_TAG_LENGTH),
                text("where.folder", where.folder(), LinkRequest.MAX_FOLDER_LENGTH),
                where.host() == null ? null : host("where.host", where.host()),
                words(where.q()),
                where.all());
    }

    private static LinkChange change(Brand brand, EditRequest request) {
        JsonNode given = request.set();
        ObjectNode set = given == null || given.isNull() ? null : checkedSet(brand, given);
        // It is hashed here, once, because the job is stored and a hash takes a fifth of a second.
        PasswordHash password = set != null && set.hasNonNull("password")
                ? LinkRequest.hash(set.remove("password").asText())
                : null;
        LinkChange.Replacement move = request.moveHost();
        LinkChange change = new LinkChange(
                set,
                password,
                move == null
                        ? null
                        : differing("moveHost.to", host("moveHost.from", move.from()), host("moveHost.to", move.to())),
                null,
                null,
                LinkRequest.checkTags("removeTags", request.removeTags()),
                LinkRequest.checkTags("addTags", request.addTags()),
                request.action());
        if (change.action() == LinkChange.Action.DELETE && change.changesSettings()) {
            throw Problem.invalid("action", "a deleted link cannot be edited, so give no other change");
        }
        return change;
    }

    private static ObjectNode checkedSet(Brand brand, JsonNode given) {
        if (!(given instanceof ObjectNode set)) {
            throw Problem.invalid("set", "use a JSON object");
        } else if (Json.write(set).getBytes(UTF_8).length > MAX_SET_BYTES) {
            throw Problem.invalid("set", "use at most 64 KB");
        }
        LinkRequest alone =
                Patch.of(LinkRequest.class, set, LinkRequest.FIXED_FIELDS).applyTo(LinkRequest.empty());
        if (alone.externalId() != null) {
            throw Problem.invalid(
                    "set.externalId", "no two links may share one. Give each its own in an edited export");
        } else if (alone.destination() != null) {
            Urls.parse("set.destination", alone.destination(), brand.appSchemes());
        }
        return set.deepCopy();
    }

    private static @Nullable String words(@Nullable String given) {
        String q = text("where.q", given, LinkFilter.MAX_SEARCH_LENGTH);
        if (q != null && LinkFilter.wordsOf(q).stream().allMatch(String::isEmpty)) {
            throw Problem.invalid("where.q", "give a word, since a search ignores spaces and accents");
        }
        return q;
    }

    private static String host(String field, String text) {
        return Hosts.withoutFinalDot(HostNames.require(field, text));
    }

    private static @Nullable String text(String field, @Nullable String value, int maxLength) {
        return value == null ? null : Checks.text(field, value, maxLength);
    }
}
