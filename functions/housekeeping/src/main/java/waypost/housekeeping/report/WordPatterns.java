package waypost.housekeeping.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.core.http.Percent;
import waypost.management.text.SearchText;

/**
 * Regular expressions that find a search's words in lower-case text, whatever their accents, and percent-encoded or not.
 * The two engines share no function that removes accents.
 */
final class WordPatterns {
    /** A letter's pattern takes up to 700 bytes, and Athena's queries 256 KB. The rest of a longer search is left to its reader. */
    private static final int MAX_LETTERS = 100;

    private static final Pattern PIECE = Pattern.compile("[\\p{L}\\p{M}\\p{N}]{1,25}");
    private static final String ANY_ACCENTS = "([\\x{300}-\\x{36f}]|%c[cd]%[89ab][0-9a-f])*";

    /** By each plain letter, the others that a search takes for it. */
    private static final Map<String, List<String>> VARIANTS = IntStream.rangeClosed(0x80, Character.MAX_VALUE)
            .filter(Character::isLetter)
            .mapToObj(Character::toString)
            .filter(letter -> !SearchText.of(letter).equals(letter))
            .collect(Collectors.groupingBy(SearchText::of));

    private WordPatterns() {}

    /** Runs of letters and digits, longest first. A word may reach from a campaign's template into a value, which a piece seldom does. */
    static List<String> piecesOf(List<String> words) {
        List<String> longestFirst = PIECE.matcher(String.join(" ", words))
                .results()
                .map(MatchResult::group)
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        List<String> kept = new ArrayList<>();
        int letters = 0;
        for (String piece : longestFirst) {
            letters += piece.length();
            if (letters <= MAX_LETTERS) {
                kept.add(piece);
            }
        }
        return kept;
    }

    static String of(String piece) {
        return piece.codePoints()
                .mapToObj(Character::toString)
                .map(WordPatterns::ofLetter)
                .collect(Collectors.joining(ANY_ACCENTS));
    }

    private static String ofLetter(String plain) {
        List<String> letters = Stream.concat(Stream.of(plain), VARIANTS.getOrDefault(plain, List.of()).stream())
                .toList();
        return letters.stream()
                .filter(letter -> letter.charAt(0) >= 0x80)
                .map(letter -> "|" + Percent.encodeComponent(letter).toLowerCase(Locale.ROOT))
                .collect(Collectors.joining("", "([" + String.join("", letters) + "]", ")"));
    }
}
