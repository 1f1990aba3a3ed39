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
import waypost.management.api.SchemaName;
import waypost.management.api.Warning;
import waypost.management.campaign.CampaignRepository;
import waypost.management.link.Label;
import waypost.management.link.LabelIndex;
import waypost.management.search.LinkFilter;
import waypost.management.search.LinkSelector;
import waypost.management.text.SearchText;

/** Lists the tags and folders that a brand uses. A folder may be one that only a campaign is in. */
public final class LabelService {
    /** Names that have fallen out of use are passed over, up to this many in one call. */
    private static final int MAX_UNUSED = 1000;

    private static final int MAX_SCANNED = 5000;
    private static final int NAMES_AT_ONCE = 32;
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

    private final LabelIndex index;
    private final LinkSelector selector;
    private final CampaignRepository campaigns;

    public LabelService(LabelIndex index, LinkSelector selector, CampaignRepository campaigns) {
        this.index = index;
        this.selector = selector;
        this.campaigns = campaigns;
    }

    /** False if any link or campaign has the label, or may have. */
    public boolean isUnused(String brandId, Label label) {
        if (index.inUse(brandId, label).isPresent()) {
            return false;
        }
        Known known = known(brandId, label.kind());
        return known.complete() && !known.bySortKey().containsKey(label.sortKey());
    }

    /** True if a link or a campaign is known to have the label. */
    public boolean isUsed(String brandId, Label label) {
        return index.inUse(brandId, label).isPresent()
                || known(brandId, label.kind()).bySortKey().containsKey(label.sortKey());
    }

    LabelList list(String brandId, Label.Kind kind, String typed, PageRequest request) {
        String prefix = SearchText.of(typed);
        Known known = known(brandId, kind);
        List<Warning> warnings = known.complete() ? List.of() : List.of(INDEXING);
        List<LabelView> found = new ArrayList<>();
        String from = request.cursor() == null ? prefix : decode(request.cursor(), prefix);
        int unused = 0;
        do {
            int wanted = request.limit() - found.size() + Math.min(unused, MAX_UNUSED / 10);
            NavigableMap<String, Label> ahead = new TreeMap<>(known.bySortKey().tailMap(from, true));
            index.names(brandId, kind, from, wanted + 1).forEach(name -> ahead.putIfAbsent(name.sortKey(), name));
            List<Label> names = ahead.values().stream()
                    .takeWhile(name -> name.sortKey().startsWith(prefix))
                    .limit(wanted + 1L)
                    .toList();
            List<Optional<Label>> used = Parallel.map(
                    names,
                    NAMES_AT_ONCE,
                    name -> index.inUse(brandId, name)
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

    private Known known(String brandId, Label.Kind kind) {
        Page<LinkContext> newest = index.isComplete(brandId)
                ? new Page<>(List.of(), null)
                : selector.page(
                        brandId, LinkFilter.where(null, null, null, null, null), new PageRequest(MAX_SCANNED, null));
        Stream<LinkSettings> settings =
                newest.items().stream().map(link -> link.link().settings());
        Stream<String> names = kind == Label.Kind.TAG
                ? settings.flatMap(link -> link.tags().stream())
                : Stream.concat(
                        settings.flatMap(link -> Stream.ofNullable(link.folder())),
                        campaigns
                                .allOf(brandId)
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
