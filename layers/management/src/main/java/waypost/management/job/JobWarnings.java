package waypost.management.job;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import waypost.management.api.Warning;
import waypost.management.text.Plural;

/** Says what was guessed, ignored or changed when a job's file was read. */
final class JobWarnings {
    private JobWarnings() {}

    static List<Warning> of(Job job) {
        if (job.plan() == null || !(job.spec() instanceof JobSpec.FromFile spec)) {
            return List.of();
        }
        String readAs = requireNonNullElse(job.plan().layout().readAs(), "");
        boolean workbook = readAs.startsWith("xlsx");
        List<Warning> warnings = new ArrayList<>();
        // Plain ASCII is read as UTF-8, so a file that was taken for Windows-1252 has other characters.
        if (spec.encoding() == null && readAs.startsWith("windows-1252")) {
            warnings.add(
                    new Warning(
                            "encoding_guessed",
                            "The file is not UTF-8, so its accents and other letters were read as Windows-1252, which is a guess. "
                                    + "Check them in the result. If they are wrong, save the file as “CSV UTF-8” or name its encoding."));
        }
        if (spec.encoding() != null && workbook) {
            warnings.add(new Warning(
                    "option_ignored", "The encoding that you named was not used, because the file is a workbook."));
        }
        if (spec.sheet() != null && !workbook) {
            warnings.add(new Warning(
                    "option_ignored", "The sheet that you named was not used, because the file is not a workbook."));
        }
        new TreeMap<>(job.plan().layout().findings()).forEach((finding, rows) -> warnings.add(of(finding, rows)));
        return warnings;
    }

    private static Warning of(Finding finding, long count) {
        String rows = "In " + Plural.of(count, "row") + ", ";
        return switch (finding) {
            case OWN_DESTINATION ->
                new Warning(
                        "own_destinations",
                        rows
                                + "the file's own destination is used instead of the campaign's. Such a link does not follow a later change of the campaign's.");
            case DOTLESS_HOST ->
                new Warning(
                        "host_without_dot",
                        rows
                                + "the destination's host has no dot, so most people cannot open it. Check the addresses for a slip.");
            case PASSWORD_MISSING ->
                new Warning(
                        "password_missing",
                        rows
                                + "the link had a password, which no file holds. It arrives stopped: set a password, then restart it.");
            case DOMAIN_REPLACED ->
                new Warning(
                        "domain_replaced",
                        rows
                                + "the short link is on a domain that the brand has not verified. It gets a new address on the shared domain, and the old address does not lead here.");
            case PAST_EXPIRY ->
                new Warning("expiry_passed", rows + "the expiry is in the past, so the link arrives expired.");
            case CAMPAIGN_DROPPED ->
                new Warning(
                        "campaign_dropped",
                        rows
                                + "the link was part of a campaign. It arrives as a single link, which no campaign stops or changes.");
        };
    }
}
