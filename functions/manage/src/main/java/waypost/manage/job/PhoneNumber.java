package waypost.manage.job;

import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.management.job.ValueFilter;

/**
 * A value that may be a phone number. Files write one number as 9876543210, 09876543210, 919876543210 or +91 98765 43210,
 * and no brand names its country, so only the shape of the digits is used.
 *
 * @param whole the digits without leading zeros; none if a plus sign says that they start with a country code
 * @param country the code with which the digits could start
 * @param national what follows that code
 */
record PhoneNumber(
        @Nullable String whole,
        @Nullable String country,
        @Nullable String national) {
    /** No country's code starts with another's, and all but these have three digits. */
    private static final Pattern INTERNATIONAL = Pattern.compile(
            "(?:00)?((?>[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|[2-9]\\d\\d))0?(\\d{7,})");

    /** Without a plus sign, fewer digits are more likely a customer's id, of which no part is a country code. */
    private static final int MIN_UNMARKED_DIGITS = 11;

    static Optional<PhoneNumber> parse(String text) {
        String digits = ValueFilter.plain(text);
        if (!ValueFilter.isNumber(digits)) {
            return Optional.empty();
        }
        boolean marked = text.indexOf('+') >= 0;
        Matcher parts = INTERNATIONAL.matcher(digits);
        boolean hasCountry = (marked || digits.length() >= MIN_UNMARKED_DIGITS) && parts.matches();
        String whole = withoutZeros(digits);
        if (whole.length() < ValueFilter.MIN_NUMBER_DIGITS) {
            return Optional.empty();
        }
        return Optional.of(
                hasCountry
                        ? new PhoneNumber(marked ? null : whole, parts.group(1), parts.group(2))
                        : new PhoneNumber(whole, null, null));
    }

    /** Two that both have a country code must have the same. */
    boolean isSameAs(PhoneNumber other) {
        return (whole != null && (whole.equals(other.whole) || whole.equals(other.national)))
                || (national != null
                        && (national.equals(other.whole)
                                || (national.equals(other.national) && Objects.equals(country, other.country))));
    }

    /** The digits that a file may have for this number, if its numbers are of some countries. */
    Stream<String> spellings(Collection<String> countries) {
        Stream<String> asNational = Stream.ofNullable(whole)
                .flatMap(digits -> Stream.concat(
                        Stream.of(digits, "0" + digits, "00" + digits),
                        countries.stream().flatMap(code -> Stream.of(code + digits, "00" + code + digits))));
        Stream<String> asInternational = Stream.ofNullable(national)
                .flatMap(digits -> Stream.of(digits, "0" + digits, country + digits, "00" + country + digits));
        return Stream.concat(asNational, asInternational).distinct();
    }

    private static String withoutZeros(String digits) {
        int start = 0;
        while (start < digits.length() && digits.charAt(start) == '0') {
            start++;
        }
        return digits.substring(start);
    }
}
