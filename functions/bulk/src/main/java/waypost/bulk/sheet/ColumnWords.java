package waypost.bulk.sheet;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import waypost.management.text.LooseName;

/** The words that the columns of a file are usually named with, and that its cells say yes, no or nothing with. */
public final class ColumnWords {
    private static final int MAX_NAME_CHARS = 60;
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{M}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern SNAKE_CASE = Pattern.compile("\\p{L}+(_\\p{L}+)+");

    private static final Set<String> NOUNS = words("""
            name names firstname lastname fullname surname username nickname salutation title
            phone phones telephone tel mobile mobiles mob cell cellphone msisdn whatsapp contact number numbers
            email emails mail address id uid key code ref reference account order customer client member user
            recipient subscriber person company city town state country region zone area pincode postcode zip
            branch store language gender age birthday dob date segment tier group category type status plan
            product offer coupon amount note notes comment comments remarks label tag tags value url link destination
            nombre apellido telefono movil correo ciudad nome sobrenome telefone celular cidade cognome citta
            nom prenom ville courriel vorname nachname kunde telefon handy ort stadt naam telefoon nama kota
            नाम फोन फ़ोन मोबाइल ईमेल शहर имя фамилия телефон город الاسم الهاتف 姓名 电话 手机 氏名 名前 電話番号 이름 전화번호""");

    /** These name nothing by themselves. */
    private static final Set<String> QUALIFIERS =
            words("first last full given family middle home work primary e no nr num of birth postal pin s sr");

    /** What stands in a cell whose value is not known. */
    private static final Set<String> NO_VALUE = words("- na none null nil unknown missing tbd notavailable");

    /** As programs, databases and spreadsheets in several languages write them. */
    private static final Set<String> NO =
            Set.of("", "false", "f", "no", "n", "0", "null", "\\n", "n/a", "-", "falsch", "faux", "falso");

    private static final Set<String> YES =
            Set.of("true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero");

    private ColumnWords() {}

    /** True of {@code Mobile No.} and {@code loyalty_card}, and not of {@code Mexico City}. */
    static boolean isUsualName(String cell) {
        if (cell.length() > MAX_NAME_CHARS) {
            return false;
        }
        List<String> words = wordsOf(cell).stream()
                .filter(word -> !QUALIFIERS.contains(word))
                .toList();
        return (!words.isEmpty() && NOUNS.containsAll(words))
                || SNAKE_CASE.matcher(cell).matches();
    }

    /** Without case or accents: {@code validUntil} and {@code Valid until} have the same two. */
    public static List<String> wordsOf(String name) {
        return BETWEEN_WORDS
                .splitAsStream(name)
                .map(LooseName::of)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** True of an empty cell too, and not of stars in place of a password. */
    public static boolean meansNo(String cell) {
        return NO.contains(cell.toLowerCase(Locale.ROOT));
    }

    public static boolean meansYes(String cell) {
        return YES.contains(cell.toLowerCase(Locale.ROOT));
    }

    public static boolean meansNoValue(String cell) {
        return cell.length() <= MAX_NAME_CHARS && NO_VALUE.contains(LooseName.of(cell));
    }

    private static Set<String> words(String text) {
        return Arrays.stream(text.split("\\s+")).map(LooseName::of).collect(Collectors.toUnmodifiableSet());
    }
}
