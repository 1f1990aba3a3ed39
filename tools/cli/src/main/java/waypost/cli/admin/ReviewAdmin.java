package waypost.cli.admin;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.Confirmation;
import waypost.cli.command.Output;
import waypost.cli.command.Paging;
import waypost.cli.command.SearchWords;

@Command(
        name = "reviews",
        description = "Work the queue of reported and appealed links.",
        footer = {
            "  waypost admin reviews list",
            "  waypost admin reviews decide rev_3kTMd92LqPz7XaB1 block --reason Phishing"
        })
final class ReviewAdmin extends ApiCommand {
    private static final String REVIEWS = "/v1/admin/reviews";

    static final class ReviewId {
        @Parameters(index = "0", paramLabel = "REVIEW", description = "The review's id.")
        private String id = "";
    }

    @Command(description = "List or search open reviews, oldest first.")
    void list(
            @Option(names = "--closed", description = "List closed ones instead, newest first.") boolean closed,
            @Mixin SearchWords search,
            @Mixin Paging paging) {
        paging.print(
                output(),
                search.narrow(api().get(REVIEWS).query("state", closed ? "closed" : null)),
                "reviews",
                "id",
                "reportCount",
                "link/state",
                "link/destination",
                closed ? "decision/verdict" : "appeal/message",
                "name",
                "brandName",
                "formerDestinations");
    }

    @Command(description = "Show a review, with its reports, where the link led then, and any appeal.")
    void show(@Mixin ReviewId review) {
        output().show(api().get(REVIEWS + "/{}", review.id).send());
    }

    @Command(description = "Open a review of a link that nobody has reported.")
    void open(@Parameters(paramLabel = "URL", description = "The short link.") String url) {
        output().show(api().post(REVIEWS)
                .body(new Fields().with("shortUrl", url))
                .send());
    }

    @Command(description = "Decide a review, which closes it.")
    void decide(
            @Mixin ReviewId review,
            @Parameters(
                            index = "1",
                            paramLabel = "VERDICT",
                            description = "clear, suspicious (viewers are warned first) or block.")
                    String verdict,
            @Option(
                            names = "--reason",
                            paramLabel = "TEXT",
                            description = "Viewers and the owner see this. Needed unless you clear.")
                    @Nullable
                    String reason,
            @Option(
                            names = "--if-version",
                            paramLabel = "N",
                            description = "Refuse if it has been decided or blocked since this version.")
                    @Nullable
                    Long version,
            @Mixin Confirmation confirmation) {
        Fields decision = new Fields().with("verdict", verdict).with("reason", reason);
        JsonNode preview = confirmation.willAsk(terminal())
                ? Preview.of(decision(review, decision, version), terminal())
                : Preview.none();
        output().warn(preview);
        Long seen = version;
        if (Output.warnsOf(preview, "block_lifted")) {
            confirmation.require(terminal(), "Go on?");
            seen = preview.path("version").asLong();
        }
        JsonNode decided = decision(review, decision, seen).send();
        output().after(preview)
                .done(
                        decided,
                        decided.path("name").asText() + " is "
                                + decided.path("targetState").asText() + ".");
    }

    private ApiCall decision(ReviewId review, Fields decision, @Nullable Long version) {
        return api().post(REVIEWS + "/{}/decision", review.id)
                .ifVersion(version)
                .body(decision);
    }
}
