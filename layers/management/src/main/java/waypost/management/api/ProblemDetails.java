package waypost.management.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;

/** A refusal, as RFC 9457 words it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ProblemDetails(
        String type,
        String title,
        int status,
        @JsonPropertyDescription("Stable, for programs") String code,

        @JsonPropertyDescription("What to change, for people")
        String detail,

        @JsonPropertyDescription("The field or parameter at fault") @Nullable
        String field) {
    public static ProblemDetails of(Problem problem) {
        return new ProblemDetails(
                "about:blank",
                title(problem.status()),
                problem.status(),
                problem.code(),
                problem.detail(),
                problem.field());
    }

    private static String title(int status) {
        return switch (status) {
            case 400 -> "Bad Request";
            case 401 -> "Unauthorized";
            case 403 -> "Forbidden";
            case 404 -> "Not Found";
            case 405 -> "Method Not Allowed";
            case 409 -> "Conflict";
            case 410 -> "Gone";
            case 412 -> "Precondition Failed";
            case 413 -> "Content Too Large";
            case 414 -> "URI Too Long";
            case 422 -> "Unprocessable Content";
            case 429 -> "Too Many Requests";
            case 431 -> "Request Header Fields Too Large";
            case 503 -> "Service Unavailable";
            default -> "Internal Server Error";
        };
    }
}
