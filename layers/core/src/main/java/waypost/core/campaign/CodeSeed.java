package waypost.core.campaign;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What fixes the candidate codes of a job's rows or a campaign's keys: a secret, and the word list that it began with. */
public record CodeSeed(
        @JsonProperty("secret") String secret,
        @JsonProperty("wordList") int wordList) {}
