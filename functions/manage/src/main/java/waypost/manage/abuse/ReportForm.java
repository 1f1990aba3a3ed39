package waypost.manage.abuse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Html;
import waypost.core.http.Problem;

/** The form for reporting a link, in the languages of the viewers' pages. Its words are in {@code report_*.properties}. */
final class ReportForm {
    private static final ReportForm ENGLISH = new ReportForm("en");
    private static final ReportForm HINDI = new ReportForm("hi");

    private final String language;
    private final ResourceBundle words;

    private ReportForm(String language) {
        this.language = language;
        try (InputStream file =
                requireNonNull(ReportForm.class.getResourceAsStream("report_" + language + ".properties"))) {
            words = new PropertyResourceBundle(new InputStreamReader(file, UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ReportForm in(@Nullable String language) {
        return "hi".equals(language) ? HINDI : ENGLISH;
    }

    /** The name of the text that tells a viewer of a refusal. */
    static String alertFor(Problem problem) {
        if (problem.retryAfter() != null) {
            return "tooMany";
        }
        return switch (requireNonNullElse(problem.field(), "")) {
            case "shortUrl" -> "notFound";
            case "details" -> "badDetails";
            default -> "unreadable";
        };
    }

    String language() {
        return language;
    }

    String text(String name) {
        return words.getString(name);
    }

    String thanks() {
        return "<p>" + text("thanks.text") + "</p>";
    }

    /** It keeps all that was typed and chosen. */
    String filledWith(Map<String, String> fields, @Nullable String alert) {
        String options = Arrays.stream(Review.Category.values())
                .map(category -> category.name().toLowerCase(Locale.ROOT))
                .map(name -> "<option value=\"%s\"%s>%s</option>"
                        .formatted(
                                name, name.equals(fields.get("category")) ? " selected" : "", text("category." + name)))
                .collect(Collectors.joining());
        return """
            <p>%s</p>%s
            <form method="post" action="/v1/reports"><input type="hidden" name="lang" value="%s">
            <label for="u">%s</label><input id="u" name="shortUrl" value="%s" autocapitalize="off" required>
            <label for="c">%s</label><select id="c" name="category">%s</select>
            <label for="d">%s</label><textarea id="d" name="details" rows="4" maxlength="%d">%s</textarea>
            <button>%s</button></form>""".formatted(
                        text("intro"),
                        alert == null ? "" : "<p role=\"alert\">" + text(alert) + "</p>",
                        language,
                        text("link"),
                        Html.escape(fields.getOrDefault("shortUrl", "")),
                        text("category"),
                        options,
                        text("details"),
                        AbuseReportService.MAX_DETAILS_LENGTH,
                        Html.escape(fields.getOrDefault("details", "")),
                        text("button"));
    }
}
