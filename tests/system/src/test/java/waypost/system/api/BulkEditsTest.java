package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.storage.TableName;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** Many links are changed as a job, by the rules of a single edit. */
class BulkEditsTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());

    @Test
    void aDryRunIsRunForRealOnTheLinksThatItShowed() {
        Answer link =
                link(Map.of("tags", List.of("SMS", "old"), "title", "=Spring", "externalId", "o-1", "folder", "A"));
        Answer other = link(Map.of("tags", List.of("poster")));
        Answer check = edit("""
                {"where": {"tag": "sms"}, "addTags": ["new"], "removeTags": ["OLD"], "dryRun": true,
                 "set": {"title": "Autumn", "maxClicks": 5, "externalId": null, "folder": null}}""");
        Answer late = link(Map.of("tags", List.of("sms")));

        assertThat(List.of(check.text("changes/0/before"), check.text("changes/0/after")))
                .containsExactly("=Spring", "Autumn");
        assertThat(now(link).number("version")).isEqualTo(1);

        Answer job = await(brand.post("/v1/jobs/" + check.text("id") + "/run"));

        assertThat(List.of(job.number("rows"), job.number("changed"), job.number("failed")))
                .containsExactly(1L, 1L, 0L);
        assertThat(now(link).field("tags")).hasToString("[\"SMS\",\"new\"]");
        assertThat(now(link).field("externalId").isNull()).isTrue();
        assertThat(List.of(now(other).number("version"), now(late).number("version")))
                .containsOnly(1L);
        String result = uploads.result(job);
        assertThat(Uploads.column(result, "earlier_title")).containsExactly("'=Spring");
        assertThat(Uploads.column(result, "earlier_external_id")).containsExactly("o-1");
        assertThat(brand.post("/v1/jobs/" + check.text("id") + "/run").text("id"))
                .isEqualTo(job.text("id"));
        assertThat(brand.get("/v1/edits").each("id")).containsExactly(job.text("id"), check.text("id"));
        Answer audit = brand.get("/v1/audit?limit=2");
        assertThat(audit.each("action")).containsExactlyInAnyOrder("job.finished", "link.edited");
        assertThat(audit.each("jobId")).contains(job.text("id"));
        assertThat(audit.each("keyId")).containsOnly(link.text("createdBy"));
    }

    @Test
    @Tag("embedded")
    void aRequestThatCouldMeanMoreThanItSaysIsRefused() {
        Map<String, String> faults = Map.of(
                "{\"action\": \"delete\"}", "where",
                "{\"where\": {\"codes\": []}, \"action\": \"delete\"}", "where",
                "{\"where\": {\"tag\": \"a\", \"q\": \" \"}, \"action\": \"delete\"}", "where.q",
                "{\"where\": {\"all\": true, \"tag\": \"a\"}, \"action\": \"delete\"}", "where",
                "{\"where\": {\"tag\": \"a\"}}", "set",
                "{\"where\": {\"tag\": \"a\"}, \"set\": {\"titel\": \"x\"}}", "titel",
                "{\"where\": {\"tag\": \"a\"}, \"set\": {\"alias\": \"x\"}}", "alias",
                "{\"where\": {\"tag\": \"a\"}, \"set\": {\"externalId\": \"x\"}}", "set.externalId",
                "{\"where\": {\"tag\": \"a\"}, \"addTags\": [\"b\"], \"action\": \"delete\"}", "action",
                "{\"where\": {\"tag\": \"a\"}, \"fromFile\": true}", "fromFile");

        faults.forEach((body, field) -> assertThat(
                        brand.post("/v1/edits", body).expect(422).text("detail"))
                .startsWith(field + ":"));
        assertThat(edit("{\"where\": {\"tag\": \"a\"}, \"action\": \"delete\"}").warnings())
                .containsExactly("no_links");
    }

    @Test
    void aWordThatNamesALinkChoosesThatLinkAloneAsInTheList() {
        String alias = "sale-" + UUID.randomUUID();
        Answer named = link(Map.of("alias", alias, "externalId", "order-1"));
        link(Map.of("alias", alias + "-2", "externalId", "order-12"));

        for (String word : List.of("order-1", named.text("shortUrl"))) {
            Answer check = edit(Map.of("where", Map.of("q", word), "action", "delete", "dryRun", true));

            assertThat(Uploads.column(uploads.result(check), "short_url")).containsExactly(named.text("shortUrl"));
        }
    }

    @Test
    @Tag("embedded")
    void wordsThatEveryLinkWouldMatchAreRefused() {
        for (String q : List.of("\u00a0", "\u0301")) {
            Answer refusal = brand.post("/v1/edits", Map.of("where", Map.of("q", q), "action", "delete"));

            assertThat(refusal.expect(422).text("field")).isEqualTo("where.q");
        }
    }

    @Test
    @Tag("embedded")
    void aDryRunRefusesAnExternalIdThatAnotherLinkHas() {
        link(Map.of("externalId", "o-1"));
        String file = "code,external_id\n" + link(Map.of()).text("code") + ",o-1\n";

        Answer check = uploads.run("/v1/edits", Map.of("fromFile", true, "dryRun", true), file);

        assertThat(check.number("changed")).isZero();
        assertThat(check.text("errors/0/error")).contains("'o-1' belongs to");
    }

    @Test
    @Tag("embedded")
    void aRefusedLinkIsARowErrorAndAnothersLinkIsUnknown() {
        Answer good = link(Map.of("sender", "OLDHDR"));
        Answer deleted = link(Map.of());
        brand.delete("/v1/links/" + deleted.text("code")).expect(204);
        BrandClient stranger = waypost.newBrand();
        String foreign = stranger.shorten("https://shop.example/");

        Answer job = edit(Map.of(
                "where",
                Map.of("codes", List.of(good.text("shortUrl"), good.text("code"), deleted.text("code"), foreign)),
                "set",
                Map.of("sender", "NEWHDR", "password", "open sesame")));

        assertThat(Uploads.column(uploads.result(job), "outcome")).containsExactly("changed", "skipped", "skipped");
        assertThat(job.text("errors/0/error")).contains("has been deleted");
        assertThat(job.text("errors/1/error")).contains(foreign, "no such link");
        assertThat(now(good).text("formerUrls/0")).isEqualTo(good.text("shortUrl"));
        assertThat(waypost.viewer()
                        .submit("/NEWHDR/" + good.text("code"), "password=open+sesame")
                        .status())
                .isEqualTo(303);
        assertThat(stranger.get("/v1/links/" + foreign).number("version")).isEqualTo(1);
        assertThat(waypost.backend().tables().get(TableName.CONTROL.key("job#" + job.text("id"))))
                .get()
                .asString()
                .doesNotContain("sesame");
    }

    @Test
    @Tag("embedded")
    void aMoveTakesEveryDestinationOnTheHostAndKeepsTheRest() {
        Answer routed = brand.create("""
                {"destination": "https://old.example:8443/a%20b?u=https://old.example/#top",
                 "expiresAt": "2999-01-01T00:00:00Z", "fallback": "http://old.example",
                 "rules": [{"os": ["ios"], "destination": "https://old.example/ios"},
                           {"os": ["android"], "destination": "https://old.example.other.example/"}],
                 "split": [{"name": "a", "weight": 1, "destination": "https://old.example/a"},
                           {"name": "b", "weight": 1, "destination": "https://www.old.example/b"}]}""");
        uploads.campaignWith(Map.of("destination", "https://old.example/{customer_id}"));

        Answer job = edit(Map.of("moveHost", Map.of("from", "OLD.example", "to", "bücher.example")));

        Answer moved = now(routed);
        assertThat(Stream.of(
                                "destination",
                                "fallback",
                                "rules/0/destination",
                                "rules/1/destination",
                                "split/0/destination",
                                "split/1/destination")
                        .map(moved::text))
                .containsExactly(
                        "https://xn--bcher-kva.example:8443/a%20b?u=https://old.example/#top",
                        "http://xn--bcher-kva.example",
                        "https://xn--bcher-kva.example/ios",
                        "https://old.example.other.example/",
                        "https://xn--bcher-kva.example/a",
                        "https://www.old.example/b");
        assertThat(job.warnings()).contains("campaigns_not_edited");
    }

    @Test
    @Tag("embedded")
    void aMoveToAHostThatTheBrandMayNotUseChangesNothing() {
        Answer link = link(Map.of());
        waypost.operator()
                .patch("/v1/admin/brands/" + brand.id(), Map.of("destinationHosts", List.of("shop.example")))
                .expect(200);

        Answer job = edit(Map.of("moveHost", Map.of("from", "shop.example", "to", "other.example")));

        assertThat(job.text("errors/0/error")).contains("not among the brand's destination hosts");
        assertThat(now(link).number("version")).isEqualTo(1);
    }

    @Test
    @Tag("embedded")
    void aSuspendedBrandCanOnlyStopItsLinks() {
        Answer link = link(Map.of());
        Answer retitle = edit(Map.of("where", Map.of("all", true), "set", Map.of("title", "x"), "dryRun", true));
        waypost.operator()
                .post("/v1/admin/brands/" + brand.id() + "/suspend", Map.of("reason", "Unpaid"))
                .expect(200);

        brand.post("/v1/edits", Map.of("where", Map.of("all", true), "action", "reactivate"))
                .expect(403);
        brand.post("/v1/edits", Map.of("fromFile", true)).expect(403);
        brand.post("/v1/jobs/" + retitle.text("id") + "/run").expect(403);
        Answer check = edit(Map.of("where", Map.of("all", true), "action", "deactivate", "dryRun", true));
        await(brand.post("/v1/jobs/" + check.text("id") + "/run"));

        assertThat(now(link).text("state")).isEqualTo("deactivated");
        assertThat(brand.get("/v1/links/" + link.text("code") + "/history").each("action"))
                .containsExactly("link.deactivated", "link.created");
    }

    @Test
    @Tag("embedded")
    void aRenamedTagKeepsItsPlaceAndWhatStillNamesItIsSaid() {
        Answer plain = link(Map.of("tags", List.of("Sms", "z")));
        Answer both = link(Map.of("tags", List.of("text", "sms")));
        brand.post("/v1/shares", Map.of("tag", "sms")).expect(201);
        brand.post("/v1/webhooks", """
                        {"url": "https://hooks.example/", "events": ["link.blocked"], "filter": {"tags": ["SMS"]}}""").expect(201);

        Answer job = await(brand.post("/v1/tags/rename", Map.of("from", "sms", "to", "text")));

        assertThat(now(plain).field("tags")).hasToString("[\"text\",\"z\"]");
        assertThat(now(both).field("tags")).hasToString("[\"text\"]");
        assertThat(job.warnings()).containsExactly("shares_keep_name", "webhooks_keep_name");
    }

    @Test
    @Tag("embedded")
    void aRenamesDryRunSaysThatItWouldMerge() {
        link(Map.of("tags", List.of("sms", "text"), "folder", "Posters"));
        uploads.campaignWith(Map.of("folder", "Print"));

        assertThat(renameCheck("tags", "sms", "TEXT").warnings()).containsExactly("names_merge");
        assertThat(renameCheck("folders", "Posters", "Print").warnings()).containsExactly("names_merge");
        assertThat(renameCheck("tags", "sms", "SMS").warnings()).isEmpty();
        Answer check = renameCheck("tags", "sms", "new");
        assertThat(check.warnings()).isEmpty();
        assertThat(await(brand.post("/v1/jobs/" + check.text("id") + "/run")).warnings())
                .isEmpty();
        assertThat(brand.get("/v1/jobs/" + check.text("id")).warnings()).isEmpty();
    }

    private Answer renameCheck(String kind, String from, String to) {
        return await(brand.post("/v1/" + kind + "/rename", Map.of("from", from, "to", to, "dryRun", true)));
    }

    @Test
    void aRenamedFolderTakesItsCampaignsWhoseLinksGoOnFollowingThem() {
        String campaign = uploads.campaignWith(Map.of("folder", "Posters"));
        Answer own = link(Map.of("folder", "posters"));
        Answer follower = brand.create(Map.of("campaignId", campaign, "values", Map.of("customer_id", "1")));

        Answer job = await(brand.post("/v1/folders/rename", Map.of("from", "Posters", "to", "Print")));

        assertThat(Uploads.column(uploads.result(job), "earlier_folder")).containsExactly("Posters", "posters");
        assertThat(Stream.of(now(own), now(follower), brand.get("/v1/campaigns/" + campaign)))
                .allMatch(each -> each.text("folder").equals("Print"));
        assertThat(now(follower).number("version")).isEqualTo(1);
    }

    @Test
    @Tag("embedded")
    void anEditedExportChangesOnlyItsEditedCells() {
        String campaign = uploads.campaignWith(Map.of());
        Answer edited = link(Map.of("title", "First", "tags", List.of("a")));
        Answer contested = link(Map.of("title", "Second"));
        Answer untouched = link(Map.of("title", "Zoë sale"));
        Answer personal =
                brand.create(Map.of("campaignId", campaign, "values", Map.of("customer_id", "1"), "title", "Fourth"));
        String file = uploads.export(Map.of())
                .replace("First,a,", "One,a|b,")
                .replace("Second", "Two")
                .replace("Zoë sale", "Zoe\u0308\u00a0sale")
                .replace("Fourth", "Four");
        change(edited, Map.of("destination", "https://shop.example/later"));
        change(contested, Map.of("title", "A colleague's"));
        change(untouched, Map.of("title", "Later"));
        brand.patch("/v1/campaigns/" + campaign, Map.of("destination", "https://shop.example/new/{customer_id}"))
                .expect(200);

        Answer check = uploads.run("/v1/edits", Map.of("fromFile", true, "dryRun", true), file);
        Answer job = await(brand.post("/v1/jobs/" + check.text("id") + "/run"));

        assertThat(List.of(check.number("changed"), job.number("changed"))).containsOnly(2L);
        assertThat(Stream.of(edited, contested, untouched, personal)
                        .map(link -> now(link).text("title")))
                .containsExactly("One", "A colleague's", "Later", "Four");
        assertThat(now(edited).text("destination")).isEqualTo("https://shop.example/later");
        assertThat(now(edited).field("tags")).hasToString("[\"a\",\"b\"]");
        assertThat(now(personal).text("destination")).isEqualTo("https://shop.example/new/1");
        assertThat(job.number("failed")).isEqualTo(1);
        assertThat(job.text("errors/0/error")).contains("title changed after the export");
        assertThat(job.warnings()).contains("rows_not_edited");
    }

    @Test
    void anEditedExportThatIsAppliedAgainFindsNoConflict() {
        Answer link = link(Map.of("title", "First", "tags", List.of("a")));
        String file = uploads.export(Map.of()).replace("First,a,", "First,\"a, b\",");
        uploads.run("/v1/edits", Map.of("fromFile", true), file);

        Answer again = uploads.run("/v1/edits", Map.of("fromFile", true), file);

        assertThat(now(link).field("tags")).hasToString("[\"a\",\"b\"]");
        assertThat(List.of(again.number("changed"), again.number("failed"))).containsOnly(0L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "excel-csv", "xlsx"})
    @Tag("embedded")
    void anExportThatWasNotEditedChangesNothing(String format) {
        brand.create("""
                {"destination": "https://shop.example/?a=1,2", "title": "=1+1  “x”", "tags": ["a|b", "007"], "folder": "'F",
                 "expiresAt": "2999-01-01T10:11:12.345Z", "maxClicks": 1000000, "externalId": "0012", "sender": "HDR",
                 "metadata": {"b": "", "a": " x "}, "preview": {"title": "Hi"}, "redirectStatus": 301,
                 "utm": {"source": "sms"}, "rules": [{"os": ["ios"], "destination": "https://shop.example/ios"}]}""");
        Answer export = await(brand.post("/v1/exports", Map.of("resultFormat", format)));

        Answer job = uploads.run(
                "/v1/edits",
                Map.of("fromFile", true),
                waypost.anonymous().get(export.text("resultUrl")).bytes());

        assertThat(job.number("rows")).as(job::toString).isZero();
        assertThat(job.warnings()).contains("rows_not_edited").doesNotContain("export_unknown");
    }

    @Test
    @Tag("embedded")
    void aFileOfCodesAndNewValuesIsAppliedWithAWarning() {
        Answer stopped = link(Map.of("title", "Kept", "folder", "Old"));
        String code = stopped.text("code");

        Answer job = uploads.run(
                "/v1/edits",
                Map.of("fromFile", true),
                "Code;Folder;State;Owner\n%s;;Deactivated;Asha\n%s;X;active;\nnothing;X;active;\n"
                        .formatted(code, code));

        Answer link = now(stopped);
        assertThat(List.of(link.text("title"), link.text("state"))).containsExactly("Kept", "deactivated");
        assertThat(link.field("folder").isNull()).isTrue();
        assertThat(job.text("errors/0/error")).contains("row 2 edits the same link");
        assertThat(job.text("errors/1/error")).contains("no such link");
        assertThat(job.warnings()).containsExactly("export_unknown", "columns_ignored");
    }

    private Answer link(Map<String, ?> fields) {
        Map<String, Object> request = new HashMap<>(fields);
        request.put("destination", "https://shop.example/sale");
        return brand.create(request);
    }

    private Answer now(Answer link) {
        return brand.get("/v1/links/" + link.text("code")).expect(200);
    }

    private void change(Answer link, Map<String, ?> patch) {
        brand.patch("/v1/links/" + link.text("code"), patch).expect(200);
    }

    private Answer edit(Object request) {
        return await(brand.post("/v1/edits", request));
    }

    private Answer await(Answer started) {
        Answer job = uploads.awaitEnd("/v1/jobs/" + started.expect(201).text("id"));
        assertThat(job.text("state")).as(job::toString).isEqualTo("done");
        return job;
    }
}
