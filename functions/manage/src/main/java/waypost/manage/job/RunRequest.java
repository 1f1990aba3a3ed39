package waypost.manage.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.management.job.JobSpec;
import waypost.management.job.ResultFormat;

/** How to run a dry run's file. Only another dry run may read it in another way, so that links are made as they were checked. */
public record RunRequest(
        @JsonPropertyDescription("Check the file again, as after a change to the campaign, and make no link") @Nullable
        Boolean dryRun,

        @JsonPropertyDescription("That of the dry run by default") @Nullable
        ResultFormat resultFormat,

        @JsonPropertyDescription("With dryRun, for an import: replaces the option") @Nullable
        String domain,

        @JsonPropertyDescription("With dryRun, for an import: replaces the option")
        JobSpec.@Nullable DateOrder dateOrder,

        @JsonPropertyDescription("With dryRun: replaces the option") @Nullable
        String encoding,

        @JsonPropertyDescription("With dryRun: replaces the option") @Nullable
        String sheet,

        @JsonPropertyDescription("With dryRun, for a campaign's file: replaces the option") @Nullable
        String message,

        @JsonPropertyDescription("With dryRun: those of domain, dateOrder, encoding, sheet and message to do without")
        List<String> clear) {
    private static final List<String> OF_IMPORT = List.of("domain", "dateOrder", "encoding", "sheet");
    private static final List<String> OF_RECIPIENTS = List.of("message", "encoding", "sheet");

    boolean checksAgain() {
        return dryRun != null && dryRun;
    }

    /** Refuses an option that this run would not use. */
    void requireFits(JobSpec checked) {
        List<String> usable = switch (checked) {
            case JobSpec.Import _ -> OF_IMPORT;
            case JobSpec.Recipients _ -> OF_RECIPIENTS;
            case JobSpec.FileEdit _ -> List.of("dateOrder", "encoding", "sheet");
            default -> List.of();
        };
        for (String option : changedOptions()) {
            String field = clear.contains(option) ? "clear" : option;
            if (!usable.contains(option)) {
                throw Problem.invalid(field, "the options that can be changed for this job are " + usable);
            } else if (!checksAgain()) {
                throw Problem.invalid(field, "this changes how the file is read, so check it again with dryRun first");
            }
        }
    }

    ImportRequest over(JobSpec.Import spec, @Nullable String checkedDomain) {
        return new ImportRequest(
                chosen("domain", domain, checkedDomain),
                dryRun,
                chosen("dateOrder", dateOrder, spec.dateOrder()),
                chosen("encoding", encoding, spec.encoding()),
                chosen("sheet", sheet, spec.sheet()),
                null,
                null);
    }

    JobRequest over(JobSpec.Recipients spec) {
        return new JobRequest(
                dryRun,
                chosen("message", message, spec.message()),
                chosen("encoding", encoding, spec.encoding()),
                chosen("sheet", sheet, spec.sheet()),
                null,
                null);
    }

    JobSpec over(JobSpec.FileEdit spec) {
        return new JobSpec.FileEdit(
                checksAgain(),
                chosen("dateOrder", dateOrder, spec.dateOrder()),
                JobSpecCheck.encoding(chosen("encoding", encoding, spec.encoding())),
                JobSpecCheck.sheet(chosen("sheet", sheet, spec.sheet())));
    }

    private <T> @Nullable T chosen(String option, @Nullable T given, @Nullable T checked) {
        if (given != null && clear.contains(option)) {
            throw Problem.invalid(option, "give this or clear it, not both");
        }
        return given != null || clear.contains(option) ? given : checked;
    }

    private List<String> changedOptions() {
        return Stream.concat(
                        clear.stream(),
                        Stream.of(
                                        domain == null ? "" : "domain",
                                        dateOrder == null ? "" : "dateOrder",
                                        encoding == null ? "" : "encoding",
                                        sheet == null ? "" : "sheet",
                                        message == null ? "" : "message")
                                .filter(name -> !name.isEmpty()))
                .toList();
    }
}
