package waypost.manage.abuse;

import java.util.Map;
import waypost.core.http.Html;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.management.access.Access;
import waypost.management.api.ApiJson;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.Router;

/** Lets anyone report a link, as JSON or through a form. */
public final class AbuseReportRoutes {
    private static final int MAX_BODY_BYTES = 32 * 1024;

    /** The same for every link, so that the route cannot be used to find out which codes exist. */
    public record Receipt(boolean received) {}

    private final AbuseReportService reports;

    public AbuseReportRoutes(AbuseReportService reports) {
        this.reports = reports;
    }

    public void addTo(Router router) {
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
                        ? answerForm(call)
                        : call.reply(receive(call, call.body(AbuseReport.class))));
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
                        AbuseReportService.MAX_DETAILS_LENGTH,
                        Html.escape(fields.getOrDefault("details", ""))));
    }

    private Receipt receive(Call call, AbuseReport report) {
        reports.receive(call.caller(), call.request().sourceIp(), report);
        return new Receipt(true);
    }
}
