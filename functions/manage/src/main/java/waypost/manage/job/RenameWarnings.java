package waypost.manage.job;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import waypost.manage.search.LabelService;
import waypost.manage.share.ShareRepository;
import waypost.management.api.Warning;
import waypost.management.job.LinkChange;
import waypost.management.link.Label;
import waypost.management.text.Plural;
import waypost.management.webhook.Webhook;
import waypost.management.webhook.WebhookFilter;
import waypost.management.webhook.WebhookRepository;

/**
 * Says whether a rename is a merge, and what still names the tag or folder. Only its owner can tell whether that should
 * follow.
 */
public final class RenameWarnings {
    private final ShareRepository shares;
    private final WebhookRepository webhooks;
    private final LabelService labels;
    private final Clock clock;

    public RenameWarnings(ShareRepository shares, WebhookRepository webhooks, LabelService labels, Clock clock) {
        this.shares = shares;
        this.webhooks = webhooks;
        this.labels = labels;
        this.clock = clock;
    }

    /** Only while a dry run {@code awaitsItsRun} does a name in use mean a merge: afterwards it always is in use. */
    List<Warning> of(String brandId, LinkChange change, boolean awaitsItsRun) {
        if (change.renameTag() != null) {
            return of(brandId, Label.Kind.TAG, change.renameTag(), awaitsItsRun);
        }
        return change.renameFolder() == null
                ? List.of()
                : of(brandId, Label.Kind.FOLDER, change.renameFolder(), awaitsItsRun);
    }

    private List<Warning> of(String brandId, Label.Kind kind, LinkChange.Replacement names, boolean awaitsItsRun) {
        if (names.from().equalsIgnoreCase(names.to())) {
            return List.of();
        }
        List<Warning> warnings = new ArrayList<>();
        String old = "the " + kind.word() + " “" + names.from() + "”";
        List<String> shared = shares.activeLabels(brandId, kind, clock.instant());
        long ofOld = shared.stream().filter(names.from()::equalsIgnoreCase).count();
        long ofNew = shared.stream().filter(names.to()::equalsIgnoreCase).count();
        long hooks = webhooks.ofBrand(brandId).stream()
                .map(webhook -> namesIn(webhook, kind))
                .filter(list -> list.stream().anyMatch(names.from()::equalsIgnoreCase)
                        && list.stream().noneMatch(names.to()::equalsIgnoreCase))
                .count();
        if (awaitsItsRun && labels.isUsed(brandId, new Label(kind, names.to()))) {
            warnings.add(new Warning(
                    "names_merge",
                    "The " + kind.word() + " “" + names.to() + "” is in use, so " + old
                            + " would be merged into it. Renaming it back would not part them."));
        }
        if (ofOld > 0) {
            warnings.add(new Warning(
                    "shares_keep_name",
                    Plural.of(ofOld, "shared report is", "shared reports are") + " of " + old
                            + ", and will not show the renamed links. Share the new name instead."));
        }
        if (ofNew > 0) {
            warnings.add(new Warning(
                    "shares_gain_links",
                    Plural.of(ofNew, "shared report is", "shared reports are") + " of the " + kind.word() + " “"
                            + names.to() + "”, so whoever has the address sees the renamed links' figures too."));
        }
        if (hooks > 0) {
            warnings.add(
                    new Warning(
                            "webhooks_keep_name",
                            Plural.of(hooks, "webhook is", "webhooks are") + " narrowed to " + old
                                    + ", and will miss the renamed links' events. An admin can add the new name to the filter."));
        }
        return warnings;
    }

    private static List<String> namesIn(Webhook webhook, Label.Kind kind) {
        WebhookFilter filter = webhook.filter();
        return kind == Label.Kind.TAG ? filter.tags() : filter.folders();
    }
}
