package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Something about a good row that its owner may not expect. Reading a file counts the rows of each. */
public enum Finding {
    /** A recipient's row has a destination, which takes the place of the campaign's template. */
    @JsonProperty("ownDestination")
    OWN_DESTINATION,
    /** An earlier row of the file has the same key or, without a key, the same cells. */
    @JsonProperty("repeatedRow")
    REPEATED_ROW,
    /** A row's key had a link already, with other values. */
    @JsonProperty("valuesDiffer")
    VALUES_DIFFER,
    /** A row's key had a link already, which has been stopped on its own. */
    @JsonProperty("reusedStopped")
    REUSED_STOPPED,
    @JsonProperty("dotlessHost")
    DOTLESS_HOST,
    /** An imported row had a password, which no export holds. */
    @JsonProperty("passwordMissing")
    PASSWORD_MISSING,
    /** An imported row's short domain is not the brand's, so its link goes to the shared one. */
    @JsonProperty("domainReplaced")
    DOMAIN_REPLACED,
    /** An imported row's expiry has passed, though the file does not call it expired. */
    @JsonProperty("pastExpiry")
    PAST_EXPIRY,
    /** An imported row names a campaign, which imports do not keep. */
    @JsonProperty("campaignDropped")
    CAMPAIGN_DROPPED
}
