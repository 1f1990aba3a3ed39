package waypost.core.link;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.storage.Key;
import waypost.core.storage.TableName;

/**
 * What names a link for ever.
 *
 * @param exact the code matches only as it is spelled, because its import gave the code in another letter case to another link
 */
public record LinkKey(
        @JsonProperty("domain") Domain domain,
        @JsonProperty("code") Code code,

        @JsonProperty("exact") @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean exact) {
    /** Ends the id of an exact key. No code ends in it. */
    private static final String EXACT = "!";

    public LinkKey(Domain domain, Code code) {
        this(domain, code, false);
    }

    /** Reads what {@link #id} wrote. */
    public static LinkKey fromId(String id) {
        int slash = id.indexOf('/');
        boolean exact = isExact(id);
        Code code = new Code(id.substring(slash + 1, id.length() - (exact ? EXACT.length() : 0)));
        return new LinkKey(new Domain(id.substring(0, slash)), code, exact);
    }

    public static boolean isExact(String id) {
        return id.endsWith(EXACT);
    }

    /** The link's name in other keys and in the warehouse: {@code ~/Ab3dE7k}, {@code go.shop.example/summer-sale}. */
    public String id() {
        return domain.name() + "/" + (exact ? code.text() + EXACT : code.folded());
    }

    /** The key of this spelling alone. That is this key, unless other spellings share it and the domain is a brand's. */
    public LinkKey asSpelled() {
        return domain.isShared() || !code.isCaseBlind() ? this : new LinkKey(domain, code, true);
    }

    public Key storageKey() {
        return TableName.LINKS.key("link#" + id());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LinkKey key
                && domain.equals(key.domain)
                && exact == key.exact
                && (exact ? code.text().equals(key.code.text()) : code.equals(key.code));
    }

    @Override
    public int hashCode() {
        return 31 * domain.hashCode() + code.hashCode();
    }
}
