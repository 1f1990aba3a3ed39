import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import shortlinks.ApiClient;
import shortlinks.api.*;
import shortlinks.model.*;

/** Uses the generated Java client, and prints what program.ts prints. */
public class Program {
    public static void main(String[] arguments) throws Exception {
        ApiClient client = new ApiClient();
        client.updateBaseUri(System.getenv("URL"));
        client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + System.getenv("KEY")));
        LinksApi links = new LinksApi(client);

        Link made = create(links, new LinkRequest()
                .destination("https://example.com/sale")
                .externalId("order-1")
                .tags(List.of("sms"))
                .metadata(Map.of("store", "Pune"))
                .expiresAt(OffsetDateTime.now().plusDays(30)));
        System.out.println("create: " + made.getDestination() + " " + made.getMetadata().get("store"));

        BatchRequest batch = new BatchRequest()
                .addLinksItem(new LinkRequest().destination("https://example.com/good"))
                .addLinksItem(new LinkRequest().destination("no address"));
        for (var item : links.createLinks(LinksApi.APICreateLinksRequest.newBuilder().batchRequest(batch).build()).getItems()) {
            System.out.println("batch: " + (item.getActualInstance() instanceof Link link
                    ? link.getDestination()
                    : item.getProblemDetails().getStatus() + " " + item.getProblemDetails().getField()));
        }

        Link edited = links.editLink(LinksApi.APIEditLinkRequest.newBuilder()
                .code(made.getCode())
                .editLinkPatch(new EditLinkPatch().title("Sale"))
                .build());
        System.out.println("edit: " + edited.getTitle() + " " + String.join(",", edited.getTags()));

        Link upserted = create(links, new LinkRequest()
                .destination("https://example.com/moved")
                .externalId("order-1")
                .ifExists(LinkRequest.IfExistsEnum.UPDATE));
        System.out.println("upsert: " + upserted.getCode().equals(made.getCode()) + " " + upserted.getDestination() + " " + String.join(",", upserted.getTags()));

        System.out.println("job: " + runJob(client).getCreated());

        // A campaign's groupBy takes segments too, and must stay plain text.
        CampaignsApi.APIGetCampaignStatsRequest.newBuilder().groupBy("segment:city");
        Report report = links.getLinkStats(LinksApi.APIGetLinkStatsRequest.newBuilder().code(System.getenv("TAPPED")).groupBy("city").build());
        System.out.println("report: " + report.getClicks() + " in " + report.getGroups().getFirst().getKey());

        LinkUpdatedMessage message = client.getObjectMapper().readValue(System.getenv("MESSAGE"), LinkUpdatedMessage.class);
        System.out.println("webhook: " + message.getType() + " " + message.getData().getTitle());
    }

    private static Link create(LinksApi links, LinkRequest request) throws Exception {
        return links.createLink(LinksApi.APICreateLinkRequest.newBuilder().linkRequest(request).build());
    }

    private static Job runJob(ApiClient client) throws Exception {
        CampaignsApi campaigns = new CampaignsApi(client);
        JobsApi jobs = new JobsApi(client);
        Campaign campaign = campaigns.createCampaign(CampaignsApi.APICreateCampaignRequest.newBuilder()
                .campaignRequest(new CampaignRequest().name("Sale").destination("https://example.com/{id}"))
                .build());
        Job job = campaigns.createJob(CampaignsApi.APICreateJobRequest.newBuilder().id(campaign.getId()).build());
        HttpClient.newHttpClient().send(
                HttpRequest.newBuilder(URI.create(job.getUploadUrl())).PUT(HttpRequest.BodyPublishers.ofString("id\n1\n2\n")).build(),
                HttpResponse.BodyHandlers.discarding());
        jobs.startJob(JobsApi.APIStartJobRequest.newBuilder().id(job.getId()).build());
        while (job.getFinishedAt() == null) {
            Thread.sleep(100);
            job = jobs.getJob(JobsApi.APIGetJobRequest.newBuilder().id(job.getId()).build());
        }
        return job;
    }
}
