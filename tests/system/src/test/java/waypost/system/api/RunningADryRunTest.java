package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;
import static waypost.system.support.Uploads.customers;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Parallel;
import waypost.core.storage.Tokens;
import waypost.local.runner.Lambda;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** A dry run is run for real without a second upload. */
class RunningADryRunTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand(Map.of("timeZone", "Asia/Kolkata"));
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String campaign = uploads.campaign();
    private final String jobs = campaign + "/jobs";

    @Test
    void theFileAndOptionsThatWereCheckedAreRunThoughTheUploadIsReplaced() {
        Answer made = brand.post(
                        jobs,
                        Map.of(
                                "dryRun",
                                true,
                                "message",
                                "Hi {link}",
                                "fileName",
                                "list.csv",
                                "resultFormat",
                                "excel-csv"))
                .expect(201);
        String dryRun = pathOf(made);
        assertThat(made.text("uploaded")).isEqualTo("false");
        waypost.anonymous().put(made.text("uploadUrl"), customers(3)).expect(200);
        assertThat(brand.get(jobs).each("uploaded")).containsExactly("true");
        assertThat(brand.post(dryRun + "/run").expect(409).text("code")).isEqualTo("not_checked");
        brand.post(dryRun + "/start").expect(200);
        uploads.awaitEnd(dryRun);
        waypost.anonymous().put(made.text("uploadUrl"), customers(5)).expect(200);

        Answer started = brand.post(dryRun + "/run").expect(201);
        Answer job = uploads.awaitEnd(pathOf(started));

        assertThat(started.text("state")).isEqualTo("running");
        assertThat(job.number("created")).isEqualTo(3);
        assertThat(job.number("sms/totalSegments")).isEqualTo(3);
        assertThat(List.of(job.text("fileName"), job.text("resultFormat"), job.text("dryRunId")))
                .containsExactly("list.csv", "excel-csv", made.text("id"));
        assertThat(brand.get(dryRun).text("runId")).isEqualTo(job.text("id"));
        assertThat(brand.post(pathOf(job) + "/run").expect(409).text("code")).isEqualTo("not_a_dry_run");
    }

    @Test
    void pressesAtOnceAndLongAfterMakeOneJob() {
        String dryRun = dryRun();

        List<String> ids = Parallel.map(
                IntStream.range(0, 4).boxed().toList(),
                Waypost.isOnAws() ? 1 : 4,
                _ -> brand.post(dryRun + "/run").expect(201).text("id"));
        uploads.awaitEnd("/v1/jobs/" + ids.getFirst());
        brand.delete(dryRun + "/files").expect(204);

        assertThat(ids).containsOnly(brand.post(dryRun + "/run").expect(201).text("id"));
        assertThat(brand.get(jobs).each("created")).containsExactlyInAnyOrder("0", "2");
    }

    @Test
    void aRunThatWasCancelledWithoutLinksLeavesTheWayFree() {
        String dryRun = dryRun();
        waypost.whileBroken(
                Set.of(Lambda.BULK),
                () -> brand.post(pathOf(brand.post(dryRun + "/run").expect(201)) + "/cancel")
                        .expect(200));

        assertThat(brand.get(dryRun).field("runId").isNull()).isTrue();
        assertThat(uploads.awaitEnd(pathOf(brand.post(dryRun + "/run").expect(201)))
                        .number("created"))
                .isEqualTo(2);
    }

    @Test
    void checkingAgainSeesTheCampaignAsItIsNowAndCanBeRunInTurn() {
        String dryRun = dryRun();
        brand.patch(campaign, Map.of("destination", "https://shop.example/late/{customer_id}"))
                .expect(200);

        Answer again = uploads.awaitEnd(
                pathOf(brand.post(dryRun + "/run", Map.of("dryRun", true)).expect(201)));
        brand.delete(dryRun + "/files").expect(204);

        assertThat(again.text("dryRun")).isEqualTo("true");
        assertThat(again.number("created")).isZero();
        assertThat(brand.post(dryRun + "/run").expect(409).text("code")).isEqualTo("files_deleted");
        String result = uploads.result(
                uploads.awaitEnd(pathOf(brand.post(pathOf(again) + "/run").expect(201))));
        assertThat(waypost.tap(column(result, "short_url").getFirst()).location())
                .isEqualTo("https://shop.example/late/C0");
    }

    @Test
    void aBlockedCampaignRefusesARunAsItDoesAFile() {
        String dryRun = dryRun();
        waypost.operator()
                .post(
                        "/v1/admin/blocks",
                        Map.of(
                                "scope",
                                "campaign",
                                "target",
                                brand.get(campaign).text("id"),
                                "reason",
                                "Phishing"))
                .expect(201);

        assertThat(brand.post(dryRun + "/run").expect(409).text("code")).isEqualTo("campaign_blocked");
    }

    @Test
    void anImportIsRunWithItsDateOrder() {
        String code = "moved" + Tokens.random(8);
        Answer checked = uploads.run(
                "/v1/imports",
                Map.of("dryRun", true, "dateOrder", "dmy"),
                "code,destination,created_at\n" + code + ",https://shop.example/a,01/02/2020 05:30\n");

        uploads.awaitEnd(pathOf(brand.post(pathOf(checked) + "/run").expect(201)));

        assertThat(brand.get("/v1/links/" + code).text("createdAt")).isEqualTo("2020-02-01T00:00:00Z");
    }

    @Test
    void otherOptionsAreCheckedBeforeTheyMakeLinks() {
        String code = "moved" + Tokens.random(8);
        String first = pathOf(uploads.run(
                "/v1/imports",
                Map.of("dryRun", true, "dateOrder", "dmy", "sheet", "Links"),
                "link,custom_link,destination,created_at\n%s,%<s-sale,https://shop.example/a,01/02/2020 05:30\n"
                        .formatted(code)));

        assertThat(brand.post(first + "/run", Map.of("dateOrder", "mdy"))
                        .expect(422)
                        .text("detail"))
                .contains("check it again");
        assertThat(brand.post(first + "/run", Map.of("dryRun", true, "message", "Hi"))
                        .expect(422)
                        .text("detail"))
                .contains("can be changed for this job");
        Answer second = uploads.awaitEnd(
                pathOf(brand.post(first + "/run", Map.of("dryRun", true, "dateOrder", "mdy", "clear", List.of("sheet")))
                        .expect(201)));
        Answer run = uploads.awaitEnd(pathOf(brand.post(pathOf(second) + "/run").expect(201)));

        assertThat(second.warnings()).isEmpty();
        assertThat(List.of(second.number("wouldCreate"), run.number("created"))).containsExactly(2L, 2L);
        assertThat(brand.get("/v1/links/" + code).text("createdAt")).isEqualTo("2020-01-02T00:00:00Z");
    }

    private String dryRun() {
        return pathOf(uploads.run(jobs, Map.of("dryRun", true), customers(2)));
    }

    private static String pathOf(Answer job) {
        return "/v1/jobs/" + job.text("id");
    }
}
