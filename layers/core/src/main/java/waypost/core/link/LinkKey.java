package waypost.core.link;

import com.fasterxml.jackson.annotation.JsonProperty;
import waypost.core.domain.Domain;
import waypost.core.storage.Key;
import waypost.core.storage.TableName;

/** What names a link for ever. */
public record LinkKey(
        @JsonProperty("domain") Domain domain,
        @JsonProperty("code") Code code) {
    /** Reads what {@link #id} wrote. */
    public static LinkKey fromId(String id) {
        int slash = id.indexOf('/');
        return new LinkKey(new Domain(id.substring(0, slash)), new Code(id.substring(slash + 1)));
    }

    /** The link's name in other keys and in the warehouse: {@code ~/Ab3dE7k}, {@code go.shop.example/summer-sale}. */
    public String id() {
        return domain.name() + "/" + code.folded();
    }

    public Key storageKey() {
        return TableName.LINKS.key("link#" + id());
    }
}
