package waypost.manage.report;

import waypost.core.http.Reply;
import waypost.management.api.ApiJson;

/** The body of a 202: the warehouse is still working, so ask again at the same address. */
public record StillCounting(String detail) {
    private static final int RETRY_AFTER_SECONDS = 2;

    public static Reply reply() {
        return Reply.of(
                        202,
                        "application/json",
                        ApiJson.write(new StillCounting("The figures are still being counted. Ask again.")))
                .withHeader("retry-after", Integer.toString(RETRY_AFTER_SECONDS));
    }
}
