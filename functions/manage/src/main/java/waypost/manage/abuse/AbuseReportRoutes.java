package waypost.manage.abuse;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Html;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.stop.Suspect;
import waypost.core.storage.Tokens;
import waypost.management.access.Access;
import waypost.management.api.ApiJson;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.office.Office;

/** Lets anyone report a link. A report only opens a review: by itself it never stops a link. */
public final class AbuseReportRoutes {
    private static final int REPORTS_PER_HOUR = 20;
    private static final int MAX_DETAILS_LENGTH = 2000;
    private static final int MAX_BODY_BYTES = 32 * 1024;

    public record AbuseReport(
            String shortUrl,
            Review.@Nullable Category category,
            @Nullable String details) {}

    /** The same for every link, so that the route cannot be used to find out which codes exist. */
    public record Receipt(boolean received) {}

    private final Office office;
    private final ReviewRepository reviews;

    private AbuseReportRoutes(Office office) {
        this.office = office;
        this.reviews = new ReviewRepository(office);
    }

    public static void addTo(Router router, Office office) {
        AbuseReportRoutes routes = new AbuseReportRoutes(office);
        router.add(
                Operation.get("/v1/reports/new", "getReportForm", "Show the form for reporting a link", Access.PUBLIC)
                        .query("shortUrl", "Fills the form in")
                        .givesFile("text/html"),
                call -> form(200, "", call.request().parameters()));
        router.add(
                Operation.post("/v1/reports", "reportLink", "Report a short link as abusive", Access.PUBLIC)
                        .takes(AbuseReport.class)
                        .takingAtMost(MAX_BODY_BYTES)
                        .gives(202, Receipt.class)
                        .givesFile("text/html"),
                call -> isForm(call.request())
                        ? routes.answerForm(call)
                        : call.reply(routes.receive(call, call.body(AbuseReport.class))));
    }

    /** curl labels JSON as a form unless told otherwise, so the body has the last word. */
    private static boolean isForm(Request request) {
        return request.header("content-type").orElse("").startsWith("application/x-www-form-urlencoded")
                && request.form().containsKey("shortUrl");
    }

    private Reply answerForm(Call call) {
        Map<String, String> fields = call.request().form();
        try {
            receive(call, ApiJson.bind(ApiJson.tree(fields), AbuseReport.class));
            return Html.page(202, "en", "Thank you", "<p>Your report has been received, and will be looked into.</p>");
        } catch (Problem problem) {
            return form(problem.status(), "<p role=\"alert\">" + Html.escape(problem.detail()) + "</p>", fields);
        }
    }

    private static Reply form(int status, String alert, Map<String, String> fields) {
        return Html.page(status, "en", "Report a link", """
            <p>Tell us about a short link that leads to fraud, harmful software or spam. A person reads each report.</p>%s
            <form method="post" action="/v1/reports">
            <label for="u">The short link</label><input id="u" name="shortUrl" value="%s" inputmode="url" autocapitalize="off" required>
            <label for="c">What is wrong</label><select id="c" name="category">
            <option value="phishing">It asks for passwords or money under a false name</option>
            <option value="malware">It installs harmful software</option>
            <option value="spam">I did not ask for it</option><option value="other">Something else</option></select>
            <label for="d">Anything else we should know (optional)</label><textarea id="d" name="details" rows="4" maxlength="%d">%s</textarea>
            <button>Send the report</button></form>""".formatted(
                        alert,
                        Html.escape(fields.getOrDefault("shortUrl", "")),
                        MAX_DETAILS_LENGTH,
                        Html.escape(fields.getOrDefault("details", ""))));
    }

    private Receipt receive(Call call, AbuseReport request) {
        Instant now = office.clock().instant();
        String reporter = reporter(call.request().sourceIp(), now);
        office.allowances().takeRequest("reporter-" + reporter, REPORTS_PER_HOUR, ChronoUnit.HOURS);
        String details = Checks.optionalText(
                "details",
                request.details() == null ? null : request.details().replaceAll("\\s+", " "),
                MAX_DETAILS_LENGTH);
        Review.Report report =
                new Review.Report(now, requireNonNullElse(request.category(), Review.Category.OTHER), details);
        office.links()
                .findPasted("shortUrl", request.shortUrl())
                .ifPresent(link -> reviews.change(
                        link,
                        call.caller().keyId(),
                        "review.reported",
                        report,
                        review -> review.opened(link, now).with(report, reporter)));
        return new Receipt(true);
    }

    /** Tells a day's reporters apart. At 20 bits, thousands of addresses share each value, so it reveals none of them. */
    private static String reporter(String address, Instant now) {
        return Tokens.digest(now.truncatedTo(ChronoUnit.DAYS)
                        + Suspect.address(address).digest())
                .substring(0, 5);
    }
}
