package waypost.clicks.agent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A user agent in lower case. */
record AgentText(String text) {
    static AgentText of(String header) {
        return new AgentText(header.toLowerCase(Locale.ROOT));
    }

    /** Its runs of letters and digits. */
    List<String> words() {
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= text.length(); i++) {
            if (i == text.length() || !Character.isLetterOrDigit(text.charAt(i))) {
                if (i > start) {
                    words.add(text.substring(start, i));
                }
                start = i + 1;
            }
        }
        return words;
    }

    boolean has(String part) {
        return text.contains(part);
    }

    boolean hasAny(Collection<String> parts) {
        for (String part : parts) {
            if (text.contains(part)) {
                return true;
            }
        }
        return false;
    }

    boolean shows(Pattern pattern) {
        return pattern.matcher(text).find();
    }
}
