package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;
import static waypost.system.support.Uploads.customers;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import waypost.local.runner.Lambda;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** Who gets a reminder, and who is in an export when some of a campaign's files cannot be read. */
class RemindersTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String id = uploads.campaignWith(Map.of("keyColumn", "phone", "split", Uploads.split(50, 50)));
    private final String campaign = "/v1/campaigns/" + id;

    @Test
    void eachReminderGoesToThoseWhoTappedInNoSend() {
        String first = uploads.result(uploads.run(campaign + "/jobs", "{}", customers(8)));
        uploads.run(campaign + "/jobs", "{}", customers(9));
        tap(first, 0, 1);
        waypost.viewer()
                .with("user-agent", Waypost.LINK_PREVIEW)
                .get(column(first, "short_url").get(7));

        Answer made = brand.post(campaign + "/reminders", "{}").expect(201);
        String second = resultOf(made);
        tap(second, 0);
        tap(first, 3);
        Answer again = brand.post(
                        "/v1/campaigns/" + made.text("campaign/id") + "/reminders", Map.of("name", "Last call"))
                .expect(201);

        assertThat(made.text("campaign/followsId")).isEqualTo(id);
        assertThat(made.text("campaign/name")).isEqualTo("Sale: reminder");
        assertThat(second).startsWith("Customer ID,phone,short_url,error,variant\n");
        assertThat(column(second, "Customer ID")).containsExactly("C2", "C3", "C4", "C5", "C6", "C7", "C8");
        assertThat(column(second, "short_url")).doesNotContainAnyElementsOf(column(first, "short_url"));
        assertThat(column(second, "variant").subList(0, 6))
                .isEqualTo(column(first, "variant").subList(2, 8));
        assertThat(again.text("campaign/followsId")).isEqualTo(made.text("campaign/id"));
        assertThat(column(resultOf(again), "Customer ID")).containsExactly("C4", "C5", "C6", "C7", "C8");
        assertThat(waypost.tap(column(second, "short_url").get(2)).location())
                .isEqualTo("https://shop.example/%s?c=C4"
                        .formatted(column(first, "variant").get(4)));
        assertThat(column(uploads.export(Map.of("type", "untapped", "campaignId", again.text("campaign/id"))), "phone"))
                .hasSize(5);
    }

    @Test
    void aStoppedLinkGetsNoReminderAndAnEditedOneKeepsItsEdit() {
        List<String> links = column(uploads.result(uploads.run(campaign + "/jobs", "{}", customers(3))), "short_url");
        brand.post(pathOf(links.get(0)) + "/deactivate").expect(200);
        brand.patch(pathOf(links.get(1)), Map.of("destination", "https://shop.example/vip"))
                .expect(200);
        uploads.run(campaign + "/jobs", "{}", customers(3));

        String result = resultOf(brand.post(campaign + "/reminders", "{}").expect(201));

        assertThat(column(result, "short_url").getFirst()).isEmpty();
        assertThat(column(result, "error").getFirst()).contains("stopped");
        assertThat(waypost.tap(column(result, "short_url").get(1)).location()).isEqualTo("https://shop.example/vip");
    }

    @Test
    void aSplitThatCameAfterTheFileDividesTheReminderAlike() {
        String late = "/v1/campaigns/" + uploads.campaignWith(Map.of());
        List<String> links = column(uploads.result(uploads.run(late + "/jobs", "{}", customers(20))), "short_url");
        brand.patch(late, Map.of("split", Uploads.split(50, 50))).expect(200);
        waypost.outlastCaches();

        List<String> reminded =
                column(resultOf(brand.post(late + "/reminders", "{}").expect(201)), "short_url");

        assertThat(reminded.stream().map(link -> waypost.tap(link).location()).toList())
                .isEqualTo(
                        links.stream().map(link -> waypost.tap(link).location()).toList());
    }

    @Test
    void aSplitThatCameAfterAllSendsDividesThemAlike() {
        String first = "/v1/campaigns/" + uploads.campaignWith(Map.of());
        List<String> links = column(uploads.result(uploads.run(first + "/jobs", "{}", customers(20))), "short_url");
        Answer made = brand.post(first + "/reminders", "{}").expect(201);
        List<String> reminded = column(resultOf(made), "short_url");
        for (String send : List.of(first, "/v1/campaigns/" + made.text("campaign/id"))) {
            brand.patch(send, Map.of("split", Uploads.split(50, 50))).expect(200);
        }
        List<String> variants = links.stream()
                .map(link -> brand.get(pathOf(link)).text("variant"))
                .toList();

        assertThat(reminded.stream().map(link -> brand.get(pathOf(link)).text("variant")))
                .isEqualTo(variants);
        assertThat(column(
                        uploads.export(Map.of("type", "untapped", "campaignId", made.text("campaign/id"))), "variant"))
                .isEqualTo(variants);
        assertThat(brand.get(first + "/recipients?q=C7").each("variant"))
                .containsExactly(variants.get(7), variants.get(7));
        assertThat(brand.get("/v1/campaigns/" + made.text("campaign/id") + "/stats")
                        .number("test/variants/0/recipients"))
                .isEqualTo(variants.stream().filter("a"::equals).count());
    }

    @Test
    void aCorrectedRowWinsOverItsLinksOldValuesAndTheCapCarriesOver() {
        String link = column(
                        uploads.result(uploads.run(campaign + "/jobs", "{}", "customer_id,phone\nWRONG,5551\n")),
                        "short_url")
                .getFirst();
        uploads.run(campaign + "/jobs", "{}", "customer_id,phone\nRIGHT,5551\n");
        brand.patch(pathOf(link), Map.of("maxClicks", 3)).expect(200);

        Answer reminded = brand.get(pathOf(column(resultOf(brand.post(campaign + "/reminders", "{}")), "short_url")
                .getFirst()));

        assertThat(reminded.text("destination")).endsWith("c=RIGHT");
        assertThat(reminded.number("maxClicks")).isEqualTo(3);
    }

    @Test
    void aRowsOwnDestinationIsCheckedAgainAndRowsWithoutAKeyAreSaidToRepeat() {
        String own = "/v1/campaigns/" + uploads.campaignWith(Map.of());
        uploads.run(own + "/jobs", "{}", "destination\nhttps://partner.example/1\n");
        uploads.run(own + "/jobs", "{}", "destination\nhttps://shop.example/2\n");
        waypost.operator()
                .patch("/v1/admin/brands/" + brand.id(), Map.of("destinationHosts", List.of("shop.example")))
                .expect(200);

        assertThat(brand.post(own + "/reminders?dryRun=true", "{}").warnings()).containsExactly("repeated_people");
        assertThat(brand.get("/v1/campaigns").each("id")).hasSize(2);
        Answer job = uploads.awaitEnd(
                "/v1/jobs/" + brand.post(own + "/reminders", "{}").expect(201).text("job/id"));

        assertThat(job.number("created")).isOne();
        assertThat(job.text("errors/0/error")).contains("partner.example");
        assertThat(job.warnings()).containsExactly("repeated_people");
    }

    @Test
    void aReminderThatMadeNoLinksIsNoSend() {
        uploads.run(campaign + "/jobs", "{}", customers(2));
        waypost.whileBroken(
                Set.of(Lambda.BULK),
                () -> brand.post("/v1/jobs/"
                                + brand.post(campaign + "/reminders", "{}").text("job/id") + "/cancel")
                        .expect(200));

        Answer made = brand.post(campaign + "/reminders", "{}").expect(201);
        resultOf(made);

        assertThat(made.text("campaign/name")).isEqualTo("Sale: reminder");
        assertThat(brand.get(campaign + "/stats").field("sends").findValuesAsText("campaignId"))
                .containsExactly(id, made.text("campaign/id"));
    }

    @Test
    void aRepeatedRequestMakesOneReminder() {
        uploads.run(campaign + "/jobs", "{}", customers(2));
        ApiClient repeating = brand.with("idempotency-key", "remind");

        Answer made = repeating.post(campaign + "/reminders", "{}").expect(201);
        resultOf(made);
        Answer repeat = repeating.post(campaign + "/reminders", "{}").expect(201);

        assertThat(repeat.text("job/id")).isEqualTo(made.text("job/id"));
        assertThat(brand.get("/v1/campaigns").each("id")).containsExactly(made.text("campaign/id"), id);
    }

    @Test
    void aReminderIsRefusedWithItsReason() {
        assertThat(brand.post(campaign + "/reminders", "{}").expect(409).text("code"))
                .isEqualTo("no_recipients");
        Answer file = uploads.run(campaign + "/jobs", "{}", customers(2));
        Answer made = brand.post(campaign + "/reminders", "{}").expect(201);
        resultOf(made);

        assertThat(brand.post("/v1/campaigns/" + made.text("campaign/id") + "/jobs", "{}")
                        .expect(409)
                        .text("code"))
                .isEqualTo("campaign_is_reminder");
        waypost.newBrand().post(campaign + "/reminders", "{}").expect(404);
        brand.delete("/v1/jobs/" + file.text("id") + "/files").expect(204);
        assertThat(brand.post(campaign + "/reminders", "{}").expect(409).text("code"))
                .isEqualTo("files_deleted");
    }

    @Test
    void aBlockedCampaignCannotGoOutAgainAsAReminder() {
        uploads.run(campaign + "/jobs", "{}", customers(2));
        String reminder = brand.post(campaign + "/reminders", "{}").expect(201).text("campaign/id");
        waypost.operator()
                .post("/v1/admin/blocks", Map.of("scope", "campaign", "target", id, "reason", "Spam"))
                .expect(201);

        for (String send : List.of(id, reminder)) {
            assertThat(brand.post("/v1/campaigns/" + send + "/reminders", "{}")
                            .expect(409)
                            .text("code"))
                    .isEqualTo("campaign_blocked");
        }
    }

    @Test
    void aDeletedFileIsLeftOutAndNamed() {
        Answer gone = uploads.run(campaign + "/jobs", Map.of("fileName", "north.csv"), customers(2));
        uploads.run(campaign + "/jobs", "{}", "customer_id,phone\nD1,5551\n");
        brand.delete("/v1/jobs/" + gone.text("id") + "/files").expect(204);

        Answer export = brand.post("/v1/exports", Map.of("type", "untapped", "campaignId", id));
        Answer reminder = brand.post(campaign + "/reminders", "{}").expect(201);

        for (String jobId : List.of(export.text("id"), reminder.text("job/id"))) {
            Answer job = uploads.awaitEnd("/v1/jobs/" + jobId);
            assertThat(column(uploads.result(job), "customer_id")).containsExactly("D1");
            assertThat(job.text("warnings/0/detail")).contains("north.csv", "deleted", "2 recipients");
        }
    }

    private String resultOf(Answer reminder) {
        return uploads.result(uploads.awaitEnd("/v1/jobs/" + reminder.text("job/id")));
    }

    private void tap(String result, int... rows) {
        for (int row : rows) {
            waypost.tap(column(result, "short_url").get(row)).expect(302);
        }
        waypost.drain();
    }

    private static String pathOf(String link) {
        return "/v1/links" + link.substring(link.lastIndexOf('/'));
    }
}
