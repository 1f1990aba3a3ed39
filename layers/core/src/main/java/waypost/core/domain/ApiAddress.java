package waypost.core.domain;

import com.fasterxml.jackson.annotation.JsonProperty;
import waypost.core.storage.Key;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;

/**
 * Where the management API is, for the viewers' pages that link to its report form. On AWS the API is deployed after the
 * edge, which is deployed after redirect, so redirect cannot be told as a setting. It reads this from the links table,
 * which every region has.
 */
public record ApiAddress(@JsonProperty("url") String url) implements Stored {
    public static final Key KEY = TableName.LINKS.key("api-address");
}
