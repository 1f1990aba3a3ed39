package waypost.management.link;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.core.routing.Languages;
import waypost.core.routing.Os;
import waypost.core.routing.Rule;
import waypost.core.routing.Viewer;
import waypost.management.api.Warning;

/** Finds the rules that no tap will ever match. */
final class RuleWarnings {
    /** The rest are only counted, so that the answer to a batch stays within its size. */
    private static final int MAX_NAMED = 3;

    /** A rule's conditions, over what is left of its time. No country or language means any. */
    private record Reach(Set<String> countries, Set<Os> systems, Set<String> languages, Instant from, Instant until) {
        static Reach of(Rule rule, Instant now) {
            return new Reach(
                    Set.copyOf(rule.countries()),
                    rule.os().isEmpty() ? Set.of(Os.values()) : Set.copyOf(rule.os()),
                    Set.copyOf(rule.languages()),
                    rule.from() == null || rule.from().isBefore(now) ? now : rule.from(),
                    requireNonNullElse(rule.until(), Instant.MAX));
        }

        boolean covers(Reach other) {
            return !from.isAfter(other.from)
                    && !until.isBefore(other.until)
                    && systems.containsAll(other.systems)
                    && covers(countries, other.countries, String::equals)
                    && covers(languages, other.languages, Languages::includes);
        }

        private static boolean covers(Set<String> values, Set<String> others, BiPredicate<String, String> includes) {
            return values.isEmpty()
                    || (!others.isEmpty()
                            && others.stream()
                                    .allMatch(other -> values.stream().anyMatch(value -> includes.test(value, other))));
        }
    }

    private RuleWarnings() {}

    static List<Warning> of(String noun, List<Rule> written, Optional<Instant> expiresAt, Instant now) {
        List<Reach> rules = written.stream().map(rule -> Reach.of(rule, now)).toList();
        Instant expiry = expiresAt.filter(now::isBefore).orElse(Instant.MAX);
        List<Warning> all = IntStream.range(0, rules.size())
                .boxed()
                .flatMap(i -> whyUnused(noun, rules.get(i), rules.subList(0, i), expiry)
                        .map(why -> new Warning(
                                "rule_unused", "Rule " + (i + 1) + " will match no tap, because " + why + "."))
                        .stream())
                .toList();
        if (all.size() <= MAX_NAMED + 1) {
            return all;
        }
        Warning rest = new Warning("rule_unused", (all.size() - MAX_NAMED) + " later rules will match no tap either.");
        return Stream.concat(all.stream().limit(MAX_NAMED), Stream.of(rest)).toList();
    }

    /** Whether no viewer gets past the rules at this moment. One of whom nothing but the system is known is the last to match. */
    static boolean takeEveryone(List<Rule> rules, Instant now) {
        return !rules.isEmpty()
                && Arrays.stream(Os.values())
                        .allMatch(os -> rules.stream().anyMatch(rule -> rule.matches(new Viewer(null, os, null), now)));
    }

    private static Optional<String> whyUnused(String noun, Reach rule, List<Reach> earlier, Instant expiry) {
        if (!rule.from().isBefore(rule.until())) {
            return Optional.of("its time is over");
        } else if (!rule.from().isBefore(expiry)) {
            return Optional.of("the " + noun + " expires before it starts");
        }
        return IntStream.range(0, earlier.size())
                .filter(i -> earlier.get(i).covers(rule))
                .mapToObj(i -> "rule " + (i + 1) + " comes first and takes all of its viewers")
                .findFirst();
    }
}
