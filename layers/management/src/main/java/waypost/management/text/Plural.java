package waypost.management.text;

import java.util.Locale;

/** Words a number of things, such as "1 link" and "2,000 links". */
public final class Plural {
    private Plural() {}

    public static String of(long number, String noun) {
        return of(number, noun, noun + "s");
    }

    public static String of(long number, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
    }
}
