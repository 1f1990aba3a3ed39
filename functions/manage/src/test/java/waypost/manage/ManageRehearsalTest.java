package waypost.manage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import waypost.aws.ApiRehearsal;

class ManageRehearsalTest {
    /** An empty list or report would leave the views and the reading of counts cold. */
    @Test
    void everyRoundHasALinkACampaignAndAClickToShow() {
        List<JsonNode> links = new ArrayList<>();
        List<JsonNode> campaigns = new ArrayList<>();
        List<JsonNode> reports = new ArrayList<>();
        ApiRehearsal rehearsal = new ApiRehearsal(ManageHandler::new, (api, brand) -> {
            ManageRehearsal.play(api, brand);
            api.get("/v1/links").path("items").forEach(links::add);
            api.get("/v1/campaigns").path("items").forEach(campaigns::add);
            reports.add(api.get("/v1/links/rehearsal/stats"));
        });

        rehearsal.round();
        rehearsal.round();

        assertThat(links).extracting(link -> link.path("title").asText()).containsExactly("Changed", "Changed");
        assertThat(campaigns)
                .extracting(campaign -> campaign.path("name").asText())
                .containsExactly("Changed", "Changed");
        assertThat(reports).extracting(report -> report.path("clicks").asInt()).containsExactly(1, 1);
    }
}
