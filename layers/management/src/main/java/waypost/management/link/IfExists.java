package waypost.management.link;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What a request for a new link does if another link has its external id. */
public enum IfExists {
    @JsonProperty("fail")
    FAIL,
    @JsonProperty("return")
    RETURN,
    @JsonProperty("update")
    UPDATE
}
