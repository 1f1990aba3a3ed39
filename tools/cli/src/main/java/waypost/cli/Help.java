package waypost.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine;
import waypost.cli.client.Exit;

/** Gives every command's help the same layout. */
final class Help {
    private Help() {}

    static void style(CommandLine root) {
        Map<String, String> exitCodes = new LinkedHashMap<>();
        for (Exit exit : Exit.values()) {
            exitCodes.put(Integer.toString(exit.code()), exit.meaning());
        }
        root.getCommandSpec()
                .version("Waypost "
                        + requireNonNullElse(Help.class.getPackage().getImplementationVersion(), "(unpackaged)"))
                .usageMessage()
                .exitCodeListHeading("%nExit codes:%n")
                .exitCodeList(exitCodes);
        layOut(root);
    }

    private static void layOut(CommandLine command) {
        CommandLine.Model.UsageMessageSpec usage = command.getCommandSpec().usageMessage();
        usage.abbreviateSynopsis(true)
                .sortOptions(false)
                .longOptionsMaxWidth(24)
                .descriptionHeading("%n")
                .parameterListHeading("%n")
                .optionListHeading("%nOptions:%n")
                .commandListHeading("%nCommands:%n");
        if (usage.footer().length > 0 && usage.footerHeading().isEmpty()) {
            usage.footerHeading("%nExamples:%n");
        }
        command.getSubcommands().values().forEach(Help::layOut);
    }
}
