package waypost.core.storage;

import java.util.Optional;

/** The operator's secrets: Secrets Manager on AWS, files in the data folder locally. A change shows within 20 s. */
public interface Secrets {
    enum Name {
        /** The operator's API key. */
        OPERATOR_KEY,
        /** The screening feeds, as JSON. Their addresses often contain keys. */
        FEEDS
    }

    Optional<String> get(Name name);
}
