package waypost.clicks.agent;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds a program's job in a name such as "LinkAudit/2". Browsers are named to be sold, and services for what they do.
 * Phones are spared this, since people open links in apps that scan and check.
 */
final class JobWords {
    private static final Set<String> JOBS = WordList.read("job-words.txt");

    /** Shorter ones turn up within other words by chance. */
    private static final List<String> STEMS =
            JOBS.stream().filter(job -> job.length() >= 5).toList();

    /** A word ends where its letters do, or where the next begins with a capital. */
    private static final Pattern WORD = Pattern.compile("[A-Z]?[a-z]++|(?:[A-Z](?![a-z]))++");

    private JobWords() {}

    static boolean areIn(String header, AgentText agent) {
        return agent.hasAny(STEMS)
                || WORD.matcher(header)
                        .results()
                        .anyMatch(word -> JOBS.contains(word.group().toLowerCase(Locale.ROOT)));
    }
}
