package waypost.manage.campaign;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.CodeSeed;
import waypost.core.campaign.Placeholders;
import waypost.core.campaign.Shares;
import waypost.core.campaign.Template;
import waypost.core.http.Problem;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Tokens;
import waypost.management.access.Grant;
import waypost.management.access.Scope;
import waypost.management.api.Warning;
import waypost.management.campaign.CampaignWarnings;
import waypost.management.job.JobRepository;
import waypost.management.link.LinkRepository;
import waypost.management.link.WordFilter;

/** What a campaign's links fix once they exist: their values, their keys, their variants and their segments. */
public final class ExistingLinks {
    private final LinkRepository links;
    private final JobRepository jobs;

    public ExistingLinks(LinkRepository links, JobRepository jobs) {
        this.links = links;
        this.jobs = jobs;
    }

    /** A campaign without links, ready for those that its settings call for. */
    static Campaign readied(Campaign campaign) {
        CampaignSettings settings = campaign.settings();
        CodeSeed seed = campaign.keySeed() == null && settings.keyColumn() != null
                ? new CodeSeed(Tokens.random(32), WordFilter.VERSION)
                : campaign.keySeed();
        return campaign.forLinks(settings.placeholders(), seed, sharesOf(settings));
    }

    /** Whoever says where the links' values go can read them there: in a report, or at a server of their own. */
    void checkUseOfValues(Grant grant, Campaign campaign, CampaignSettings settings) {
        if (!grant.has(Scope.RECIPIENTS)
                && !usesOfValues(campaign.settings()).equals(usesOfValues(settings))
                && existIn(campaign)) {
            grant.require(
                    Scope.RECIPIENTS,
                    "The campaign has links, so changing a destination or UTM value with a placeholder");
        }
    }

    private static Set<String> usesOfValues(CampaignSettings settings) {
        Stream<String> utm = Optional.ofNullable(settings.effectiveRouting().utm())
                .filter(all -> all.values().anyMatch(ExistingLinks::hasPlaceholder))
                .map(Object::toString)
                .stream();
        return Stream.concat(settings.templates().map(Template::url).filter(ExistingLinks::hasPlaceholder), utm)
                .collect(Collectors.toSet());
    }

    private static boolean hasPlaceholder(String text) {
        return !Placeholders.namesIn(text).isEmpty();
    }

    /** The next version, unless the campaign's links could not follow it. */
    Campaign edited(Campaign campaign, CampaignSettings settings) {
        CampaignSettings old = campaign.settings();
        Campaign next = campaign.changed(settings, campaign.restrictions());
        boolean newKey = !Objects.equals(old.keyColumn(), settings.keyColumn());
        if (!newKey
                && old.placeholders().equals(settings.placeholders())
                && Objects.equals(sharesOf(old), sharesOf(settings))) {
            return next;
        }
        if (!existIn(campaign)) {
            return readied(next);
        }
        if (newKey) {
            throw Problem.conflict(
                    "key_column_fixed",
                    campaign.follows() != null
                            ? "A reminder goes to the people of the first send, so its key column cannot change."
                            : "The key column cannot change, because the campaign already has links. Make a new campaign with the key column, and upload the list there.");
        }
        requireValues(campaign.placeholders(), settings);
        return next.forLinks(
                campaign.placeholders(),
                campaign.keySeed(),
                campaign.firstSplit() == null ? sharesOf(settings) : campaign.firstSplit());
    }

    /** Says what an edit of the split or the segments does not do to the links that there are. */
    List<Warning> warnings(Campaign before, Campaign after) {
        Shares old = sharesOf(before.settings());
        Shares shares = sharesOf(after.settings());
        boolean newShares = !Objects.equals(old, shares);
        boolean newSegments =
                !before.settings().segments().equals(after.settings().segments());
        if ((!newShares && !newSegments) || !existIn(after)) {
            return List.of();
        }
        List<Warning> warnings = new ArrayList<>();
        if (newShares && shares != null) {
            warnings.add(
                    before.firstSplit() == null
                            ? new Warning(
                                    "variants_not_in_results",
                                    "The links that the campaign already has are shared among the variants, but result files made before now do not name their variants.")
                            : new Warning(
                                    "variants_kept",
                                    "Recipients keep the variants that they have, so these variants and weights share out only the links made from now on."));
        }
        List<String> removed = new ArrayList<>(namesOf(old));
        removed.removeAll(namesOf(shares));
        // Every answer about the campaign names these.
        removed.removeAll(CampaignWarnings.removedVariants(after));
        if (!removed.isEmpty()) {
            warnings.add(CampaignWarnings.variantsRemoved(removed));
        }
        if (newSegments) {
            warnings.add(
                    new Warning(
                            "links_keep_segments",
                            "The links that the campaign already has keep the segments that they were made with. The change applies to new links only."));
        }
        return warnings;
    }

    private boolean existIn(Campaign campaign) {
        return campaign.follows() != null
                || !links.lists()
                        .personalOf(campaign.id(), new PageRequest(1, null))
                        .items()
                        .isEmpty()
                || jobs.withLinks(campaign.id()).findAny().isPresent();
    }

    private static void requireValues(List<String> stored, CampaignSettings settings) {
        CampaignSettingsCheck.textsOf(settings).forEach((field, text) -> {
            if (!stored.containsAll(Placeholders.namesIn(text))) {
                throw Problem.invalid(
                        "unknown_placeholder",
                        field,
                        stored.isEmpty()
                                ? "the campaign's links hold no values to fill in"
                                : "the campaign's links hold values only for {" + String.join("}, {", stored) + "}");
            }
        });
    }

    private static @Nullable Shares sharesOf(CampaignSettings settings) {
        return settings.effectiveRouting().split().isEmpty()
                ? null
                : Shares.of(settings.effectiveRouting().split());
    }

    private static List<String> namesOf(@Nullable Shares shares) {
        return shares == null
                ? List.of()
                : shares.variants().stream().map(Shares.Share::name).toList();
    }
}
