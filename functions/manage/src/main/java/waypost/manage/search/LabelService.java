package waypost.manage.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkSettings;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Parallel;
import waypost.management.access.Actor;
import waypost.management.access.Grant;
import waypost.management.access.Scope;
import waypost.management.api.SchemaName;
import waypost.management.api.Warning;
import waypost.management.campaign.CampaignRepository;
import waypost.management.link.Label;
import waypost.management.link.LabelIndex;
import waypost.management.link.LinkRepository;
import waypost.management.search.LinkFilter;
import waypost.management.search.LinkSelector;
import waypost.management.text.SearchText;

/** Lists the tags and folders that a brand uses, as far as a grant covers them. A folder may be one that only a campaign is in. */
public final class LabelService {
    /** Names that have fallen out of use are passed over, up to this many in one call. */
    private static final int MAX_UNUSED = 1000;

    private static final int MAX_SCANNED = 5000;
    private static final int NAMES_AT_ONCE = 32;

    /** No index has the tags of a folder, so they are read from this many of its links. */
    private static final int MAX_SCANNED_IN_FOLDERS = 2000;

    /** A label that more personal links have than this says nothing of any one recipient. */
    private static final int FEW_LINKS = 20;

    private static final Warning PARTLY_READ = new Warning(
            "labels_incomplete",
            "Not all the links of your folders were read, so names that only older ones have may be missing.");

    private static final LinkFilter ANY_LINK = LinkFilter.where(null, null, null, null, null);
    private static final Warning INDEXING = new Warning(
            "labels_incomplete",
            "The brand's older links are still being indexed, so names that only they have may be missing.");

    @SchemaName("Label")
    record LabelView(String name) {}

    @SchemaName("LabelPage")
    record LabelList(
            List<LabelView> items,

            @JsonPropertyDescription("Null on the last page") @Nullable
            String nextCursor,

            List<Warning> warnings) {}

    /** Labels that are known to be in use without a look at the index. */
    private record Known(NavigableMap<String, Label> bySortKey, boolean complete) {}

    private enum Use {
        USED,
        UNUSED,
        UNKNOWN
    }

    private final LabelIndex index;
    private final LinkRepository links;
    private final LinkSelector selector;
    private final CampaignRepository campaigns;

    public LabelService(LabelIndex index, LinkRepository links, LinkSelector selector, CampaignRepository campaigns) {
        this.index = index;
        this.links = links;
        this.selector = selector;
        this.campaigns = campaigns;
    }

    /** False if any link or campaign has the label, or may have. */
    public boolean isUnused(String brandId, Label label) {
        if (index.inUse(brandId, label).isPresent()) {
            return false;
        }
        Known known = known(brandId, label.kind(), ANY_LINK);
        return known.complete() && !known.bySortKey().containsKey(label.sortKey());
    }

    /** False if any link or campaign that the actor may see has the label, or may have. */
    public boolean isUnused(Actor actor, Label label) {
        return useOf(actor, label) == Use.UNUSED;
    }

    /** True if a link or a campaign that the actor may see is known to have the label. */
    public boolean isUsed(Actor actor, Label label) {
        return useOf(actor, label) == Use.USED;
    }

    private Use useOf(Actor actor, Label label) {
        if (inUse(actor, label).isPresent()) {
            return Use.USED;
        }
        Known known = known(actor.brand().id(), label.kind(), ANY_LINK.coveredBy(actor));
        if (known.bySortKey().containsKey(label.sortKey())) {
            return Use.USED;
        }
        return known.complete() ? Use.UNUSED : Use.UNKNOWN;
    }

    LabelList list(Actor actor, Label.Kind kind, String typed, PageRequest request) {
        String prefix = SearchText.of(typed);
        Known known = known(actor.brand().id(), kind, ANY_LINK.coveredBy(actor));
        List<Warning> warnings =
                known.complete() ? List.of() : List.of(actor.grant().coversAllFolders() ? INDEXING : PARTLY_READ);
        List<LabelView> found = new ArrayList<>();
        String from = request.cursor() == null ? prefix : decode(request.cursor(), prefix);
        int unused = 0;
        do {
            int wanted = request.limit() - found.size() + Math.min(unused, MAX_UNUSED / 10);
            NavigableMap<String, Label> ahead = new TreeMap<>(known.bySortKey().tailMap(from, true));
            candidates(actor, kind, from, wanted + 1).forEach(name -> ahead.putIfAbsent(name.sortKey(), name));
            List<Label> names = ahead.values().stream()
                    .takeWhile(name -> name.sortKey().startsWith(prefix))
                    .limit(wanted + 1L)
                    .toList();
            List<Optional<Label>> used = Parallel.map(
                    names,
                    NAMES_AT_ONCE,
                    name -> inUse(actor, name)
                            .or(() -> Optional.ofNullable(known.bySortKey().get(name.sortKey()))));
            for (int i = 0; i < names.size(); i++) {
                if (used.get(i).isEmpty()) {
                    unused++;
                } else if (found.size() == request.limit()) {
                    return new LabelList(found, encode(names.get(i).sortKey()), warnings);
                } else {
                    found.add(new LabelView(used.get(i).get().name()));
                }
            }
            if (names.size() <= wanted) {
                return new LabelList(found, null, warnings);
            }
            // No name has a control character, so the next one is not before this.
            from = names.getLast().sortKey() + "\t";
        } while (unused < MAX_UNUSED);
        return new LabelList(found, encode(from), warnings);
    }

    /** Names from {@code from} on that may be in use, beside those that are known to be. */
    private List<Label> candidates(Actor actor, Label.Kind kind, String from, int limit) {
        List<String> folders = actor.grant().folders();
        if (folders == null) {
            return index.names(actor.brand().id(), kind, from, limit);
        }
        return folders.stream()
                .map(Label::folder)
                .filter(folder -> folder.kind() == kind && Label.KEY_ORDER.compare(folder.sortKey(), from) >= 0)
                .toList();
    }

    /** The label as the index spells it, if that shows the actor nothing of a link outside its grant. */
    private Optional<Label> inUse(Actor actor, Label label) {
        Grant grant = actor.grant();
        String brandId = actor.brand().id();
        if (!grant.coversFolder(label.kind() == Label.Kind.FOLDER ? label.name() : null)) {
            return Optional.empty();
        }
        return index.inUse(brandId, label)
                .filter(_ -> grant.has(Scope.RECIPIENTS) || isOfMoreThanRecipients(actor, label));
    }

    private boolean isOfMoreThanRecipients(Actor actor, Label label) {
        String brandId = actor.brand().id();
        return !index.hasAtMost(brandId, label, FEW_LINKS)
                // The newest link nearly always settles it.
                || Stream.of(1, FEW_LINKS)
                        .flatMap(count ->
                                links.lists().labelled(brandId, label, new PageRequest(count, null)).links().stream())
                        .anyMatch(link -> links.covers(actor, link));
    }

    private Known known(String brandId, Label.Kind kind, LinkFilter covered) {
        boolean tagsOfFolders =
                kind == Label.Kind.TAG && covered.grantedFolders().isPresent();
        Page<LinkContext> newest = !tagsOfFolders && index.isComplete(brandId)
                ? new Page<>(List.of(), null)
                : selector.page(
                        brandId, covered, new PageRequest(tagsOfFolders ? MAX_SCANNED_IN_FOLDERS : MAX_SCANNED, null));
        Stream<LinkSettings> settings =
                newest.items().stream().map(link -> link.link().settings());
        Stream<String> names = kind == Label.Kind.TAG
                ? settings.flatMap(link -> link.tags().stream())
                : Stream.concat(
                        settings.flatMap(link -> Stream.ofNullable(link.folder())),
                        campaigns
                                .allOf(brandId)
                                .filter(campaign -> covered.actor()
                                        .map(actor -> actor.grant().covers(campaign))
                                        .orElse(true))
                                .flatMap(campaign ->
                                        Stream.ofNullable(campaign.settings().folder())));
        NavigableMap<String, Label> bySortKey = new TreeMap<>(Label.KEY_ORDER);
        names.map(name -> new Label(kind, name)).forEach(label -> bySortKey.putIfAbsent(label.sortKey(), label));
        return new Known(bySortKey, newest.nextCursor() == null);
    }

    private static String encode(String from) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(from.getBytes(UTF_8));
    }

    private static String decode(String cursor, String prefix) {
        Problem refusal = Problem.invalid("cursor", "use the nextCursor that this list gave, unchanged");
        try {
            String from = new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
            if (from.startsWith(prefix) && from.contains("\n") && from.getBytes(UTF_8).length <= 1024) {
                return from;
            }
            throw refusal;
        } catch (IllegalArgumentException unreadable) {
            throw refusal;
        }
    }
}
