package waypost.cli.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Failure;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.DryRun;
import waypost.cli.command.Edit;
import waypost.cli.command.NameLookup;
import waypost.cli.command.OutFile;
import waypost.cli.command.Paging;
import waypost.cli.stats.StatsOptions;

@Command(
        name = "campaigns",
        description = "Give each row of a spreadsheet its own link, and see who tapped.",
        footer = {
            "  waypost campaigns import customers.csv --name Diwali --out links.csv \\",
            "    --destination 'https://shop.example/sale?c={customer_id}'",
            "  waypost campaigns stats Diwali",
            "  waypost campaigns remind Diwali --out reminder.xlsx"
        })
public final class CampaignCommands extends ApiCommand {
    private static final String CAMPAIGN = "/v1/campaigns/{}";
    private static final int RATED_PER_PAGE = 100;

    static final class CampaignName {
        @Parameters(index = "0", paramLabel = "CAMPAIGN", description = NameLookup.CAMPAIGN_HELP)
        private String idOrName = "";
    }

    static final class TapList {
        @Option(
                names = "--out",
                paramLabel = "FILE",
                description = OutFile.OPTION_HELP + " Default: tapped.csv or untapped.csv.")
        private @Nullable Path out;

        @Option(names = "--job", paramLabel = "JOB", description = "Only the rows of this job's file.")
        private @Nullable String job;

        @Mixin
        private FormatOption format = new FormatOption();
    }

    @Command(
            name = "import",
            description = "Make a campaign from a file, and get the file back with a link on each row.",
            footer = {
                "  waypost campaigns import customers.xlsx --name Diwali --out links.csv \\",
                "    --destination 'https://shop.example/sale?c={customer_id}'",
                "  waypost campaigns import part2.xlsx --campaign Diwali --dry-run \\",
                "    --message 'Hi {name}, our sale is on: {link}'",
                "",
                "A row with an error gets no link, and the rest go on. If this command is",
                "stopped, the job is not: `waypost jobs watch` takes over."
            })
    void importFile(
            @Mixin CampaignOptions options,
            @Option(
                            names = "--campaign",
                            paramLabel = "CAMPAIGN",
                            description = "Add the file to this campaign, instead of making one.")
                    @Nullable
                    String existing,
            @Mixin FileJob job,
            @Option(
                            names = "--message",
                            paramLabel = "TEXT",
                            description = "An SMS text with {link} and any {column}, to count its segments.")
                    @Nullable
                    String message,
            @Mixin CampaignOptions.Fixed fixed) {
        if (existing == null && !options.isComplete()) {
            throw Failure.invalid("Give --name and --destination for a new campaign, or --campaign to add to one.");
        } else if (existing != null && !options.isEmpty(this, fixed)) {
            throw Failure.invalid(
                    "--campaign adds a file to a campaign as it is. `waypost campaigns edit` changes one.");
        }
        job.run(this, request -> {
            String id = existing == null ? campaignForImport(options, fixed) : NameLookup.campaignId(api(), existing);
            return api().post(CAMPAIGN + "/jobs", id)
                    .body(request.with("message", message))
                    .send();
        });
    }

    @Command(description = "Make a campaign with no links yet.")
    void create(@Mixin CampaignOptions options, @Mixin CampaignOptions.Fixed fixed, @Mixin DryRun dryRun) {
        if (!options.isComplete()) {
            throw Failure.invalid("A campaign needs --name and --destination.");
        }
        JsonNode made = dryRun.on(api().post("/v1/campaigns"))
                .body(options.newCampaign(this, fixed))
                .send();
        dryRun.print(output(), made, output()::show);
    }

    @Command(description = "List campaigns, newest first.")
    void list(
            @Mixin Paging paging,
            @Option(
                            names = "--archived",
                            arity = "1",
                            paramLabel = "true|false",
                            description = "Only the archived campaigns, or only the others.")
                    @Nullable
                    Boolean archived) {
        paging.inPagesOf(RATED_PER_PAGE)
                .print(
                        output(),
                        api().get("/v1/campaigns").query("archived", archived),
                        "campaigns",
                        "id",
                        "name",
                        "state",
                        "expiresAt",
                        "destination",
                        "recipients",
                        "tapped",
                        "clickRate",
                        "archived");
    }

    @Command(description = "Show a campaign.")
    void show(@Mixin CampaignName campaign) {
        output().show(api().get(CAMPAIGN, id(campaign)).send());
    }

    @Command(
            description = "Rename, repoint, route, reschedule or extend a campaign, with all its links.",
            footer = {
                "  waypost campaigns edit Diwali --expires-at 30d",
                "  waypost campaigns edit Diwali --utm source=sms --utm 'content={customer_id}' \\",
                "    --split 'A 50 https://shop.example/a' --split 'B 50 https://shop.example/b'",
                "  waypost campaigns edit Diwali --clear split"
            })
    void edit(@Mixin CampaignName campaign, @Mixin CampaignOptions options, @Mixin Edit edit, @Mixin DryRun dryRun) {
        JsonNode edited = edit.send(dryRun.on(api().patch(CAMPAIGN, id(campaign))), options.changes(this));
        dryRun.print(output(), edited, output()::show);
    }

    @Command(description = "Stop all of a campaign's links, within 30 s.")
    void deactivate(@Mixin CampaignName campaign) {
        output().state(api().post(CAMPAIGN + "/deactivate", id(campaign)).send(), "name");
    }

    @Command(description = "Undo a deactivation.")
    void reactivate(@Mixin CampaignName campaign) {
        output().state(api().post(CAMPAIGN + "/reactivate", id(campaign)).send(), "name");
    }

    @Command(description = "Hide a campaign from the console's list. Its links go on working.")
    void archive(@Mixin CampaignName campaign) {
        setArchived(campaign, true, " is archived. That does not stop its links.");
    }

    @Command(description = "Bring an archived campaign back.")
    void unarchive(@Mixin CampaignName campaign) {
        setArchived(campaign, false, " is no longer archived.");
    }

    @Command(
            description = "Chart a campaign's clicks, with its click rate, A/B test and sends.",
            footer = {
                "  waypost campaigns stats Diwali --from 24h --group-by city",
                "  waypost campaigns stats Diwali --group-by segment:tier"
            })
    void stats(@Mixin CampaignName campaign, @Mixin StatsOptions options) {
        options.report(this, api().get(CAMPAIGN + "/stats", id(campaign)));
    }

    @Command(description = "Look up a recipient's link.", footer = "  waypost campaigns find Diwali C-1042")
    void find(
            @Mixin CampaignName campaign,
            @Parameters(
                            index = "1",
                            paramLabel = "VALUE",
                            description = "The whole of any cell of the row, the short link or its code.")
                    String value,
            @Mixin Paging paging) {
        ApiCall search = api().get(CAMPAIGN + "/recipients", id(campaign)).query("q", value);
        paging.print(
                output(),
                search,
                "rows have that value",
                "shortUrl",
                "row",
                "values",
                "error",
                "variant",
                "campaignName");
    }

    @Command(
            description = "Make new links for those who have tapped in no send, and save their list.",
            footer = "  waypost campaigns remind Diwali --out reminder.xlsx")
    void remind(@Mixin CampaignName campaign, @Mixin ReminderOptions reminder) {
        reminder.run(this, id(campaign));
    }

    @Command(description = "Save the rows whose link was tapped, with your own columns.")
    void tapped(@Mixin CampaignName campaign, @Mixin TapList list) {
        export("tapped", campaign, list);
    }

    @Command(description = "Save the rows whose link was not tapped.")
    void untapped(@Mixin CampaignName campaign, @Mixin TapList list) {
        export("untapped", campaign, list);
        terminal()
                .note(
                        "This is about this send's links alone. For those who tapped in no send: waypost campaigns remind");
    }

    @Command(description = "Show why a campaign is blocked or suspicious, and how any appeal stands.")
    void hold(@Mixin CampaignName campaign) {
        output().show(api().get(CAMPAIGN + "/hold", id(campaign)).send());
    }

    @Command(description = "Ask the operator to lift a block or a notice.")
    void appeal(
            @Mixin CampaignName campaign,
            @Option(
                            names = "--message",
                            required = true,
                            paramLabel = "TEXT",
                            description = "Why the campaign should be open.")
                    String message) {
        JsonNode hold = api().post(CAMPAIGN + "/appeal", id(campaign))
                .body(new Fields().with("message", message))
                .send();
        output().done(hold, "The operator has your appeal. To follow it: waypost campaigns hold " + id(campaign));
    }

    private String campaignForImport(CampaignOptions options, CampaignOptions.Fixed fixed) {
        String id = UnusedCampaign.id(api(), options.newCampaign(this, fixed));
        warnOfSameName(id, options.name());
        return id;
    }

    /** Names need not be unique, but one that repeats is most often a command that was run twice. */
    private void warnOfSameName(String id, String name) {
        NameLookup.campaignsNamed(api(), name).stream()
                .filter(other -> !other.equals(id))
                .findFirst()
                .ifPresent(other -> terminal()
                        .warn(
                                "%s is named '%s' too, and this is another campaign, %s. Commands need their ids until one is renamed: waypost campaigns edit %1$s --name NAME"
                                        .formatted(other, name, id)));
    }

    private void export(String type, CampaignName campaign, TapList list) {
        ExportOptions.export(
                this,
                type,
                list.out,
                list.format,
                new Fields().with("campaignId", id(campaign)).with("jobId", list.job));
    }

    private void setArchived(CampaignName campaign, boolean archived, String outcome) {
        JsonNode edited = api().patch(CAMPAIGN, id(campaign))
                .body(new Fields().with("archived", archived))
                .send();
        output().done(edited, edited.path("name").asText() + outcome);
    }

    private String id(CampaignName campaign) {
        return NameLookup.campaignId(api(), campaign.idOrName);
    }
}
