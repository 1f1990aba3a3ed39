package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Html;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.management.access.Access;
import waypost.management.api.ApiJson;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.api.Warning;

/** Lets anyone report a link, as JSON or through a form. */
public final class AbuseReportRoutes {
    private static final int MAX_BODY_BYTES = 32 * 1024;

    public record Receipt(
            @JsonPropertyDescription("False unless exactly one link was found, and then nothing is kept")
            boolean received,

            List<Warning> warnings) {}

    private final AbuseReportService reports;

    public AbuseReportRoutes(AbuseReportService reports) {
        this.reports = reports;
    }

    public void addTo(Router router) {
        router.add(
                Operation.get("/v1/reports/new", "getReportForm", "Show the form for reporting a link", Access.PUBLIC)
                        .query("shortUrl", "Fills the form in")
                        .query("lang", "hi for Hindi")
                        .givesFile("text/html"),
                call -> form(200, null, call.request().parameters()));
        router.add(
                Operation.post("/v1/reports", "reportLink", "Report a short link as abusive", Access.PUBLIC)
                        .takes(AbuseReport.class)
                        .takingAtMost(MAX_BODY_BYTES)
                        .gives(202, Receipt.class)
                        .givesFile("text/html"),
                call -> isForm(call.request())
                        ? answerForm(call)
                        : call.reply(receiptOf(receive(call, call.body(AbuseReport.class)))));
    }

    /** curl labels JSON as a form unless told otherwise, so the body has the last word. */
    private static boolean isForm(Request request) {
        return request.header("content-type").orElse("").startsWith("application/x-www-form-urlencoded")
                && request.form().containsKey("shortUrl");
    }

    private Reply answerForm(Call call) {
        Map<String, String> fields = call.request().form();
        ReportForm form = ReportForm.in(fields.get("lang"));
        Map<String, String> report = new HashMap<>(fields);
        report.remove("lang");
        try {
            return switch (receive(call, ApiJson.bind(ApiJson.tree(report), AbuseReport.class))) {
                case RECEIVED -> Html.page(202, form.language(), form.text("thanks.title"), form.thanks());
                case NO_LINK -> form(422, "notFound", fields);
                case SEVERAL_LINKS -> form(422, "several", fields);
            };
        } catch (Problem problem) {
            return form(problem.status(), ReportForm.alertFor(problem), fields);
        }
    }

    private static Reply form(int status, @Nullable String alert, Map<String, String> fields) {
        ReportForm form = ReportForm.in(fields.get("lang"));
        return Html.page(status, form.language(), form.text("title"), form.filledWith(fields, alert));
    }

    private AbuseReportService.Outcome receive(Call call, AbuseReport report) {
        return reports.receive(call.caller(), call.request().sourceIp(), report);
    }

    private static Receipt receiptOf(AbuseReportService.Outcome outcome) {
        return switch (outcome) {
            case RECEIVED -> new Receipt(true, List.of());
            case NO_LINK -> notReceived("link_not_found", "notFound");
            case SEVERAL_LINKS -> notReceived("several_links", "several");
        };
    }

    private static Receipt notReceived(String code, String alert) {
        return new Receipt(false, List.of(new Warning(code, ReportForm.in(null).text(alert))));
    }
}
