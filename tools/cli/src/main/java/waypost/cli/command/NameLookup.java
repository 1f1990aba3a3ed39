package waypost.cli.command;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import waypost.cli.client.Api;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.cli.terminal.Text;

/** Finds a campaign, a brand, a key or a member by its id or by its name. */
public final class NameLookup {
    public static final String CAMPAIGN_HELP = "The campaign's id or name.";
    public static final String BRAND_HELP = "The brand's id or name.";

    public static final String MEMBER_HELP = "The member's id or address.";

    private static final String MEMBER_KINDS = "mem|opr";

    private NameLookup() {}

    public static String campaignId(Api api, String idOrName) {
        return find(campaigns(api), "campaign", "cmp", idOrName);
    }

    public static List<String> campaignsNamed(Api api, String name) {
        return idsNamed(List.of(campaigns(api)), "name", name);
    }

    public static @Nullable String campaignIdIfAny(Api api, @Nullable String idOrName) {
        return idOrName == null ? null : campaignId(api, idOrName);
    }

    public static String brandId(Api api, String idOrName) {
        return find(api.get("/v1/admin/brands"), "brand", "brd", idOrName);
    }

    public static @Nullable String brandIdIfAny(Api api, @Nullable String idOrName) {
        return idOrName == null ? null : brandId(api, idOrName);
    }

    public static String keyId(ApiCall keys, String idOrName) {
        return find(keys, "key", "key", idOrName);
    }

    public static String memberId(ApiCall members, String idOrAddress) {
        return find(List.of(members), "member", MEMBER_KINDS, "email", idOrAddress);
    }

    /** Of those who were removed too, whom the audit log still names. */
    public static String anyMemberId(Supplier<ApiCall> members, String idOrAddress) {
        List<ApiCall> lists = List.of(members.get(), members.get().query("removed", true));
        return find(lists, "member", MEMBER_KINDS, "email", idOrAddress);
    }

    private static ApiCall campaigns(Api api) {
        return api.get("/v1/campaigns").query("rates", false);
    }

    private static String find(ApiCall list, String noun, String idKind, String idOrName) {
        return find(List.of(list), noun, idKind, "name", idOrName);
    }

    private static String find(List<ApiCall> lists, String noun, String idKinds, String nameField, String idOrName) {
        if (idOrName.matches("(" + idKinds + ")_[0-9A-Za-z]{16}")) {
            return idOrName;
        }
        List<String> ids;
        try {
            ids = idsNamed(lists, nameField, idOrName);
        } catch (Failure refusal) {
            throw refusal.code().equals("forbidden")
                    ? refusal.advising("That was to look up '" + idOrName + "'. Give the " + noun + "'s id instead.")
                    : refusal;
        }
        if (ids.isEmpty()) {
            throw new Failure(
                    Exit.NOT_FOUND, "not_found", "No " + noun + " has the id or " + nameField + " '" + idOrName + "'.");
        } else if (ids.size() > 1) {
            throw Failure.invalid("%s are named '%s'. Give an id; newest first: %s"
                    .formatted(Text.count(ids.size(), noun), idOrName, String.join(", ", ids)));
        }
        return ids.getFirst();
    }

    /** Newest first. */
    private static List<String> idsNamed(List<ApiCall> lists, String nameField, String name) {
        return lists.stream()
                .flatMap(list -> list.query("limit", 1000).items())
                .filter(item -> item.path(nameField).asText().equalsIgnoreCase(name.strip()))
                .sorted(Comparator.comparing(
                        item -> Instant.parse(item.path("createdAt").asText()), Comparator.reverseOrder()))
                .map(item -> item.path("id").asText())
                .toList();
    }
}
