package waypost.cli.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import picocli.CommandLine.Command;
import waypost.cli.command.ApiCommand;

@Command(name = "feeds", description = "See and refresh the lists that destinations are screened against.")
final class FeedAdmin extends ApiCommand {
    @Command(description = "Show how each feed stands.")
    void list() {
        JsonNode feeds = api().get("/v1/admin/feeds").send();
        output().print(feeds, () -> {
            for (JsonNode feed : feeds.path("items")) {
                output().show(feed);
                terminal().say("");
            }
            output().show(feeds.<ObjectNode>deepCopy()
                    .put("feeds", feeds.path("items").size())
                    .without("items"));
        });
    }

    @Command(description = "Refresh the feeds now.")
    void refresh() {
        output().done(
                        api().post("/v1/admin/feeds/refresh").send(),
                        "The refresh is queued. To see how it went: waypost admin feeds list");
    }
}
