package waypost.bulk.importing;

import java.util.Locale;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.storage.Tokens;
import waypost.management.brand.Brand;
import waypost.management.brand.RateLimiter;

/**
 * The generated codes that an export of Waypost's asks for on the shared domain. Anyone can write such a file, and its result
 * says which codes are taken, so a brand may ask for only so many a day. They are counted before any is looked up.
 */
final class GeneratedCodes {
    /** Of the codes so far, in their order. */
    private String digest = "";

    private long count;

    void add(Code code) {
        digest = Tokens.digest(digest + code.text());
        count++;
    }

    /** The same codes count once a day, so a dry run, its run and a step that is repeated do not add up. */
    void charge(RateLimiter rates, Brand brand) {
        long limit = brand.requestsPerMinute();
        if (count > 0 && !rates.reserveToday("generated-codes-" + brand.id(), digest, count, limit)) {
            throw Problem.of(
                    429,
                    "too_many_generated_codes",
                    String.format(
                            Locale.ROOT,
                            "The file has %,d generated codes for the shared domain, and the brand's imports may ask for"
                                    + " %,d in all in a UTC day. Import it to a branded domain, divide it among days, or"
                                    + " have the operator raise the brand's rate.",
                            count,
                            limit));
        }
    }
}
